use ladders_board::Board;
use ladders_files::GameFile;
use ladders_rules::{Context, HouseRule, Landing, RuleSet};
use tempfile::TempDir;

use super::*;
use crate::hosted::{Fact, HostedGame, Seat, Setup};
use crate::problem::Problem;
use crate::secret::{Seed, TokenHash};

/// Puts every pawn on cell 50, or panics if there is none.
struct Halfway;

impl HouseRule for Halfway {
    type Memory = ();

    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, (): &mut ()) {
        assert!(cx.board().size() > 50);
        landing.move_to(50);
    }
}

fn halfway() -> Rulebook {
    Rulebook::new(|rules: RuleSet| rules.with_house_rule(Halfway))
}

async fn node(folder: &TempDir, rulebook: Rulebook) -> Rooms {
    let store = Store::open(folder.path().join("games.db").to_str().unwrap()).await.unwrap();
    Rooms::new(store, Arc::new(rulebook), Duration::ZERO, Arc::new(Metrics::new()))
}

async fn started(rooms: &Rooms, size: u32) -> GameId {
    let (id, token) = (Seed::random().unwrap().game_id(), TokenHash::of("alice"));
    let game = GameFile::new(Board::builder(size).build().unwrap());
    let policies = rooms.services.rulebook.variant(&game).unwrap().policies();
    let setup = Setup {
        game: game.into(),
        idle_rounds: None,
        rematch_of: None,
        policies,
        host: token.clone(),
        turn_seconds: None,
        max_rolls: 9,
    };
    let seat = Seat { name: "alice".into(), token: Some(token), key: None };
    let facts = vec![Fact::Created(Box::new(setup)), Fact::Joined(seat), Fact::Started];
    rooms.get(id.clone()).create(facts, |_| ()).await.unwrap();
    id
}

/// Makes or repeats the first roll, and gives the cell that it led to.
async fn first_roll(rooms: &Rooms, id: &GameId) -> Result<(bool, u32), Problem> {
    let token = TokenHash::of("alice");
    let roll = |hosted: &HostedGame| hosted.roll(1, Some(&token), &mut system_dice(hosted));
    rooms.get(id.clone()).update(roll, |hosted| hosted.history()[0].to()).await
}

#[tokio::test]
async fn an_idle_game_leaves_memory_unless_it_is_held_and_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let rooms = node(&folder, halfway()).await;
    let before = clock::now();
    let (idle, held) = (started(&rooms, 100).await, rooms.get(started(&rooms, 100).await));
    assert_eq!(first_roll(&rooms, &idle).await.unwrap(), (true, 50));
    assert!(rooms.get(Seed::random().unwrap().game_id()).read(|_| ()).await.is_err());

    rooms.evict(before);
    assert_eq!(rooms.in_memory(), 2);
    rooms.evict(clock::now() + clock::millis(limits::IDLE_TIME) + 1);
    assert_eq!(rooms.open().keys().collect::<Vec<_>>(), [held.id()]);
    assert_eq!(first_roll(&rooms, &idle).await.unwrap(), (false, 50));
}

#[tokio::test]
async fn a_node_with_other_policies_refuses_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let id = started(&node(&folder, halfway()).await, 100).await;
    let plain = node(&folder, Rulebook::new(|rules| rules)).await;
    assert!(first_roll(&plain, &id).await.unwrap_err().to_string().contains("other rules"));
}

#[tokio::test]
async fn a_policy_that_panics_fails_one_request() {
    let folder = tempfile::tempdir().unwrap();
    let rooms = node(&folder, halfway()).await;
    let id = started(&rooms, 20).await;
    assert_eq!(first_roll(&rooms, &id).await.unwrap_err().status(), 500);
    assert_eq!(rooms.get(id).read(HostedGame::next_roll).await.unwrap(), 1);
}

#[tokio::test]
async fn a_game_that_begins_started_with_no_timer_has_no_alarm() {
    let folder = tempfile::tempdir().unwrap();
    let rooms = node(&folder, halfway()).await;
    started(&rooms, 100).await;
    assert_eq!(rooms.services.store.due(Millis::MAX).await, Ok(vec![]));
}
