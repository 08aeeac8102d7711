use std::error::Error;
use std::fmt::Display;
use std::sync::mpsc::{Sender, channel};

use ladders::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Outcome, json, small};

implement! {
    [Sized] Game, Game<RuleSet, NoDice>, Game<RuleSet, ScriptedDice>;
    [Clone] SharedGame, SharedGame<RuleSet, RandomDice>;
    [Copy] NoDice;
    [Clone + Eq] GameView;
    [Clone + Eq + Display + Serialize + DeserializeOwned] TurnResult;
    [Clone + Eq + Serialize + DeserializeOwned] Displaced;
    [Clone + Eq + Error + From<SeatingError> + From<DiceError> + From<StepError>] GameError;
    [Clone + Eq + Error] ReplayError;
}

struct Silent;

impl GameObserver for Silent {}

struct Teller(Sender<String>);

impl GameObserver for Teller {
    fn on_turn(&mut self, turn: &TurnResult) {
        self.0.send(format!("to {}", turn.to())).unwrap();
    }

    fn on_game_over(&mut self, ranking: &[&str]) {
        self.0.send(ranking.concat()).unwrap();
    }

    fn on_undo(&mut self, turn: &TurnResult) {
        self.0.send(format!("back to {}", turn.from())).unwrap();
    }
}

#[test]
fn an_event() -> Outcome {
    let variant = small().with_rules(RuleSet::new().with_interaction(Collision::Bump))?;
    let mut game = Game::new(variant, vec!["a".to_owned(), "b".to_owned()])?;
    game.roll(3)?;
    let turn: TurnResult = game.roll_for("b", [3])?;
    assert_eq!((turn.number(), turn.player(), turn.next_player()), (2u64, "b", Some("a")));
    assert_eq!((turn.from(), turn.landed(), turn.to()), (0u32, Some(3u32), 11u32));
    assert_eq!((turn.roll(), turn.reason()), (Roll::new(&[3])?, Reason::Ladder));
    assert_eq!([turn.bounced(), turn.rolls_again(), turn.loses_turn()], [false; 3]);
    assert_eq!(turn.passed_over().len(), 0);
    let rival: &Displaced = &turn.displaced()[0];
    assert_eq!((rival.player(), rival.from(), rival.to()), ("a", 11u32, 0u32));
    assert_eq!(
        json(turn),
        r#"{"number":2,"player":"b","faces":[3],"from":0,"landed":3,"to":11,"reason":"ladder","bounced":false,"rolls_again":false,"loses_turn":false,"displaced":[{"player":"a","from":11,"to":0}],"passed_over":[],"next":"a"}"#
    );
    Ok(())
}

#[test]
fn a_game() -> Outcome {
    let (sender, heard) = channel();
    let mut game = Game::new(small(), ["a"])?.with_dice(ScriptedDice::new([3, 6, 3])?);
    game.observe(Silent);
    game.observe(Teller(sender));
    assert_eq!(
        (game.play_turn("a")?.to(), game.play_next()?.to(), game.undo()?.to()),
        (11, 17, 17)
    );
    game.play_to_end(9usize)?;
    assert_eq!(
        Vec::from_iter(heard.try_iter()),
        ["to 11", "to 17", "back to 11", "to 17", "to 20", "a"]
    );

    assert_eq!((game.is_over(), game.winner(), game.ranking()), (true, Some("a"), vec!["a"]));
    assert_eq!(
        (game.current_player(), game.position("a"), game.version()),
        (None, Some(20u32), 5u64)
    );
    assert_eq!((game.players().len(), game.positions().next()), (1, Some(("a", 20u32))));

    let mut copy: Game<RuleSet, RandomDice> =
        Game::new(game.variant().clone(), ["a"])?.with_seed(7u64);
    copy.replay(game.history())?;
    assert_eq!(copy.state(), game.state());
    assert_eq!(copy.replay(game.history()).unwrap_err().number(), 4u64);
    Ok(())
}

#[test]
fn a_shared_game() -> Outcome {
    let game = SharedGame::new(Game::new(small(), ["a", "b"])?.with_seed(7));
    game.observe(Silent);
    let first = game.roll_for("a", 3, Some(0u64))?;
    assert_eq!(game.play_turn("b", None)?, game.undo(Some(2u64))?);
    assert_eq!(game.history(), vec![first]);

    let view: GameView = game.view();
    assert_eq!((view.version(), view.current_player()), (3u64, Some("b")));
    assert_eq!(Vec::from_iter(view.positions()), [("a", 11u32), ("b", 0)]);
    assert_eq!((view.winner(), view.ranking()), (None::<&str>, Vec::<&str>::new()));
    Ok(())
}

#[test]
fn their_errors() -> Outcome {
    let name = || "ann".to_owned();
    let event = |face: u8| Game::new(small(), ["a"]).unwrap().roll(face).map(Box::new);
    assert_messages! {
        GameError::Seating(SeatingError::NoPlayers) => "player",
        GameError::EmptyName { seat: 8usize } => "9",
        GameError::LongName { start: name(), length: 99usize } => "99",
        GameError::ControlInName { name: name() } => "ann",
        GameError::DuplicateName { name: name() } => "ann",
        GameError::UnknownPlayer { name: name() } => "ann",
        GameError::NotYourTurn { player: name(), current: name() } => "ann",
        GameError::GameOver => "over",
        GameError::ImpossibleRoll { roll: "7".parse()?, dice: DiceSpec::default() } => "7",
        GameError::StaleVersion { seen: 8u64, current: 9u64 } => "8",
        GameError::NothingToUndo => "undo",
        GameError::Unfinished { rolls: 99usize } => "99",
        GameError::Dice(DiceError::NoWeight) => "weight",
        GameError::Policy(StepError::ForeignState { cell: 99 }) => "99",
        ReplayError::Refused { number: 9u64, cause: GameError::GameOver } => "9",
        ReplayError::Differs { number: 9u64, stored: event(1)?, replayed: event(2)? } => "9",
    }
    Ok(())
}
