//! What an application needs around a game: positions, copies, saves and a new throw.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ladders_board::Board;
use ladders_dice::RandomDice;
use ladders_engine::*;
use ladders_rules::*;

use crate::{heard, listener, roll_all, script, small_game};

#[test]
fn a_game_begins_from_a_position_and_undo_returns_to_it() {
    let mut game = Game::from_positions(Board::classic(), [("ann", 97), ("bob", 20)]).unwrap();
    assert_eq!(game.roll(3).unwrap().reason(), Reason::Win);
    game.undo().unwrap();
    assert_eq!((game.state(), game.state().positions()), (game.first_state(), &[97, 20][..]));
    let on_the_goal = Game::from_positions(Board::classic(), [("ann", 100)]).unwrap_err();
    assert_eq!(on_the_goal, SeatingError::Cell { cell: 100, first: 0, last: 99 }.into());
}

#[test]
fn a_fork_goes_its_own_way_unheard() {
    let (observer, receiver) = listener();
    let mut game = small_game(RuleSet::new(), &["ann", "bob"]).with_dice(script("3,1"));
    game.play_next().unwrap();
    game.observe(observer);
    let mut fork = game.fork();
    roll_all(&mut fork, "2,4");
    assert_eq!(
        (fork.winner(), fork.history().len(), fork.fork().winner()),
        (Some("ann"), 3, Some("ann"))
    );
    assert_eq!((game.history().len(), heard(&receiver).len()), (1, 0));
}

#[test]
fn only_the_explicit_call_gets_a_new_throw() {
    let mut game = small_game(RuleSet::new(), &["ann"]).with_dice(script("1,4,2"));
    game.play_to_end(2).unwrap_err();
    game.undo().unwrap();
    assert_eq!(game.undo_for_new_throw().unwrap().to(), 1);
    assert_eq!(game.play_next().unwrap().to(), 2);
}

#[test]
fn a_save_of_the_first_format_opens_and_other_rules_are_refused() {
    let saved = || {
        serde_json::from_str::<SavedGame<RandomDice>>(include_str!("saved-game-1.json")).unwrap()
    };
    let mut played =
        Game::from_positions(Board::classic(), [("ann", 0), ("bob", 10)]).unwrap().with_seed(7);
    played.play_to_end(3).unwrap_err();
    played.undo().unwrap();
    let mut restored = saved().restore(Board::classic()).unwrap();
    assert_eq!(restored.play_to_end(9999), played.play_to_end(9999));
    assert_eq!(restored.history(), played.history());

    let error = saved().restore(Board::builder(100).build().unwrap()).unwrap_err();
    assert!(matches!(error, ReplayError::Differs { number: 1, .. }), "{error}");
}

#[test]
fn undo_refuses_to_move_a_pawn_that_an_impure_policy_would_misplace() {
    /// Keeps its latch in itself, where undo cannot restore it.
    struct Rope(AtomicBool);
    impl HouseRule for Rope {
        type Memory = ();
        fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, _: &mut ()) {
            if landing.jump().is_some() && self.0.swap(true, Relaxed) {
                landing.ignore_jump();
            }
        }
    }
    let mut game = small_game(RuleSet::new().with_house_rule(Rope(false.into())), &["ann"]);
    roll_all(&mut game, "3,1");
    assert_eq!(game.undo(), Err(GameError::ImpurePolicy { number: 1 }));
    assert_eq!((game.position("ann"), game.history().len(), game.version()), (Some(12), 2, 2));
}

#[test]
fn a_board_fits_postcard_unless_its_goal_is_before_its_last_cell() {
    let board = Board::builder(20).ladders([(3, 11)]).build().unwrap();
    let bytes = postcard::to_allocvec(&[&board, &board]).unwrap();
    assert_eq!(bytes, [20, 0, 1, 3, 11].repeat(2));
    assert_eq!(postcard::from_bytes::<[Board; 2]>(&bytes).unwrap(), [board.clone(), board]);
    assert!(postcard::to_allocvec(&Board::builder(20).goal(17).build().unwrap()).is_err());
}

#[test]
fn undo_forgets_the_states_of_rolls_that_were_taken_back() {
    for rolls in 1..70 {
        let mut game = Game::new(Board::builder(100).build().unwrap(), ["ann"]).unwrap();
        roll_all(&mut game, &vec!["1"; rolls].join(","));
        game.undo().unwrap();
        roll_all(&mut game, "6,1");
        game.undo().unwrap();
        assert_eq!(game.position("ann"), Some(rolls as u32 + 5));
    }
}

#[test]
fn each_throw_is_counted_once_whether_dealt_or_brought() {
    let mut game = small_game(RuleSet::new(), &["ann"]).with_dice(script("1,4"));
    game.play_to_end(2).unwrap_err();
    game.roll(1).unwrap();
    assert_eq!(Vec::from_iter(ladders_engine::internal::dice_thrown(&game).map(|it| it.1)), [3]);
}

/// Puts a question on cell 2 while it is switched on, which no pure rule could be.
struct Gate(&'static AtomicBool);

impl HouseRule for Gate {
    type Memory = ();

    fn on_arrive(&self, at: &mut AtArrive<'_>, _: &mut ()) {
        if at.cell() == 2 && self.0.load(Relaxed) {
            at.choose("Well?", &["Yes", "No"]);
        }
    }
}

#[test]
fn a_roll_whose_question_has_gone_is_refused_by_its_number() {
    static ASKS: AtomicBool = AtomicBool::new(true);
    let rules = RuleSet::new().with_house_rule(Gate(&ASKS));
    let mut game = small_game(rules, &["ann"]).with_dice(script("1,1"));
    game.play_next().unwrap();
    game.advance().unwrap();
    let (open, mut answered) = (game.save(), game.fork());
    answered.give(Input::Answer(0)).unwrap();

    ASKS.store(false, Relaxed);
    let cause = GameError::ImpurePolicy { number: 2 };
    assert_eq!(game.need(), Err(cause.clone()));
    let variant = || game.variant().clone();
    assert_eq!(open.restore(variant()).unwrap_err(), ReplayError::Refused { number: 2, cause });
    let error = answered.save().restore(variant()).unwrap_err();
    assert!(matches!(error, ReplayError::Refused { number: 2, .. }), "{error}");
    assert!(error.to_string().contains("1 left over"), "{error}");
}

#[test]
fn debug_forms_show_no_notes_and_no_question_where_there_are_none() {
    let mut game = small_game(RuleSet::new(), &["ann"]);
    let turn = format!("{:?}", game.roll(1).unwrap());
    assert!(turn.starts_with("TurnResult { number: 1,") && !turn.contains("notes"), "{turn}");
    assert_eq!(
        format!("{:?}", SharedGame::new(game).view()),
        r#"GameView { version: 1, current_player: Some("ann"), positions: [("ann", 1)], ranking: [] }"#
    );
}
