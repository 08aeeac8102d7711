use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;

use ladders::{Board, BoardBuilder, BoardError, BoardFault, Jump, RuleFault};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Outcome, json};

implement! {
    [Clone + Eq + Serialize + DeserializeOwned] Board;
    [Copy + Ord + Hash + Display + Serialize + DeserializeOwned] Jump;
    [Clone] BoardBuilder;
    [Clone + Eq + Error] BoardError;
    [Copy + Eq + Error] BoardFault;
}

#[test]
fn a_board() -> Outcome {
    const LADDER: Jump = Jump::new(3, 11);
    let builder: BoardBuilder = Board::builder(20).start(1);
    let board = builder.ladders([LADDER]).snakes([(18, 8)]).jumps(vec![(5, 6)]).build()?;
    assert_eq!((board.size(), board.start(), board.resolve(3)), (20u32, 1u32, 11u32));
    assert_eq!((board.contains(0), board.jump_from(3)), (false, Some(LADDER)));
    assert_eq!(board.jumps(), [LADDER, (5, 6).into(), (18, 8).into()]);
    assert_eq!(json(&board), r#"{"size":20,"start":1,"jumps":[[3,11],[5,6],[18,8]]}"#);
    assert_eq!((Board::classic().jumps().len(), Board::MAX_SIZE), (19, 1_000_000u32));

    assert_eq!((LADDER.from(), LADDER.to()), <(u32, u32)>::from(LADDER));
    assert_eq!((LADDER.is_ladder(), LADDER.is_snake()), (true, false));
    Ok(())
}

#[test]
fn a_goal_before_the_last_cell() -> Outcome {
    let board = Board::builder(20).goal(17).build()?;
    assert_eq!((board.goal(), Board::classic().goal()), (17u32, 100u32));
    assert_eq!(json(&board), r#"{"size":20,"start":0,"jumps":[],"goal":17}"#);
    assert!(board.with_jumps([Jump::new(20, 0)])?.has_early_goal());
    assert_messages! {
        BoardFault::GoalOutOfRange { goal: 30u32, start: 0u32, size: 20u32 } => "30",
        RuleFault::CellNotInPlay { cell: 17u32, first: 1u32, last: 20u32 } => "17",
    }
    Ok(())
}

#[test]
fn its_faults() {
    let (jump, second) = (Jump::new(3, 11), Jump::new(11, 2));
    let error: BoardError = Board::builder(20).snakes([jump]).build().unwrap_err();
    assert_eq!(error.faults(), [BoardFault::SnakeGoesUp { jump }]);
    assert_eq!(error.faults()[0].jump(), Some(jump));
    assert_messages! {
        BoardFault::TooSmall { size: 1u32 } => "1",
        BoardFault::TooLarge { size: u32::MAX } => "4294967295",
        BoardFault::StartNotBelowGoal { start: 30u32, size: 20u32 } => "30",
        BoardFault::OffBoard { jump, first: 1u32, last: 9u32 } => "3 -> 11",
        BoardFault::EqualEnds { jump } => "3 -> 11",
        BoardFault::FromGoal { jump } => "3 -> 11",
        BoardFault::FromStart { jump } => "3 -> 11",
        BoardFault::SharedStart { first: jump, second } => "11 -> 2",
        BoardFault::Chain { first: jump, second } => "11 -> 2",
        BoardFault::LadderGoesDown { jump } => "3 -> 11",
    }
}
