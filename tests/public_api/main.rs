//! Every public item, used as an outsider would use it, so that a break fails to compile or to pass.
//!
//! This is the first compatibility promise as code: add to it, but do not change what is here.

/// Fails to compile unless each type is `Debug`, `Send` and `Sync`, and has the traits before it.
macro_rules! implement {
    ($([$($bounds:tt)*] $($type:ty),+;)+) => {$(const _: () = {
        const fn check<T: std::fmt::Debug + Send + Sync + $($bounds)*>() {}
        $(check::<$type>();)+
    };)+};
}

/// Builds each variant with its fields, and checks a part of its message.
macro_rules! assert_messages {
    ($($error:expr => $part:expr,)+) => {$({
        let message = $error.to_string();
        assert!(message.contains($part), "{message}");
    })+};
}

mod analysis;
mod best_play;
mod board;
mod dice;
mod engine;
mod files;
mod format_2;
mod generate;
mod house;
mod importing;
mod policies;
mod printing;
mod render;
mod rules;
mod simulation;
mod testkit;

use ladders::prelude::*;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// 20 cells, with a ladder from 3 to 11 and a snake from 18 to 8.
fn small() -> Variant {
    Variant::new(Board::builder(20).ladders([(3, 11)]).snakes([(18, 8)]).build().unwrap())
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap()
}

#[test]
fn the_front_door() -> Outcome {
    let board = Board::builder(100)
        .snakes([(17, 7), (62, 19), (87, 24)])
        .ladders([(4, 14), (9, 31), (20, 38)])
        .build()?;
    let mut game = Game::new(board, ["alice", "bob"])?;
    assert_eq!(game.current_player(), Some("alice"));

    let turn = game.roll(4)?;
    assert_eq!(turn.player(), "alice");
    assert_eq!((turn.from(), turn.to(), turn.reason()), (0, 14, Reason::Ladder));
    assert_eq!(game.position("alice"), Some(14));
    assert_eq!(game.winner(), None);
    assert!(game.roll(7).is_err());
    Ok(())
}

#[expect(unused_imports, reason = "each name must stay in the prelude")]
use ladders::prelude::{
    Board as _, Collision as _, Context as _, CrookedDice as _, Dice as _, DiceError as _,
    DiceSpec as _, DoublesPolicy as _, Effect as _, ExtraRoll as _, Finish as _, Game as _,
    GameError as _, GameObserver as _, HouseRule as _, Interaction as _, Jump as _, Landing as _,
    Move as _, NoHouseRule as _, Overshoot as _, OvershootPolicy as _, RandomDice as _,
    Reason as _, Roll as _, RuleSet as _, Rules as _, ScriptedDice as _, SharedGame as _,
    StandardDice as _, StreakPenalty as _, Table as _, TurnResult as _, Variant as _, Verdict as _,
};
