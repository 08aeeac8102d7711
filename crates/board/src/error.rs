use std::fmt;

use thiserror::Error;

use crate::{Board, Jump};

/// Everything that is wrong with a board. Its message has a line for each fault.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct BoardError {
    pub(crate) faults: Vec<BoardFault>,
}

impl BoardError {
    /// The faults, never none, in the order of their cells.
    pub fn faults(&self) -> &[BoardFault] {
        &self.faults
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.faults.iter().map(BoardFault::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// One reason why a board is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum BoardFault {
    /// `size` is under 2.
    #[error("size {size} is too small: a board needs at least 2 cells")]
    TooSmall { size: u32 },
    /// `size` is over [`Board::MAX_SIZE`].
    #[error("size {size} is over the limit of {} cells", Board::MAX_SIZE)]
    TooLarge { size: u32 },
    /// `start` is not below `size`.
    #[error("start {start} must be below the goal, {size}")]
    StartNotBelowGoal { start: u32, size: u32 },
    /// An end of `jump` is outside the cells `first` to `last`.
    #[error("jump {jump} has an end off the board, whose cells are {first} to {last}")]
    OffBoard { jump: Jump, first: u32, last: u32 },
    /// `jump` ends where it starts.
    #[error("jump {jump} ends where it starts")]
    EqualEnds { jump: Jump },
    /// `jump` starts on the goal.
    #[error("jump {jump} starts on the goal, so nobody could finish")]
    FromGoal { jump: Jump },
    /// `jump` starts on the start cell.
    #[error("jump {jump} starts on the start cell")]
    FromStart { jump: Jump },
    /// `first` and `second` start on one cell.
    #[error("two jumps start on cell {}: {first} and {second}", first.from())]
    SharedStart { first: Jump, second: Jump },
    /// `first` ends where `second` starts.
    #[error("jump {first} ends where jump {second} starts, which makes a chain")]
    Chain { first: Jump, second: Jump },
    /// `jump` was given as a snake.
    #[error("snake {jump} goes up")]
    SnakeGoesUp { jump: Jump },
    /// `jump` was given as a ladder.
    #[error("ladder {jump} goes down")]
    LadderGoesDown { jump: Jump },
    /// `goal` is not above `start`, or is over `size`.
    #[error("goal {goal} must be above the start, {start}, and no more than the size, {size}")]
    GoalOutOfRange { goal: u32, start: u32, size: u32 },
}

impl BoardFault {
    /// The jump at fault (of two, the one to change), or `None` for a fault of size, start or goal.
    pub fn jump(&self) -> Option<Jump> {
        match *self {
            Self::TooSmall { .. }
            | Self::TooLarge { .. }
            | Self::StartNotBelowGoal { .. }
            | Self::GoalOutOfRange { .. } => None,
            Self::OffBoard { jump, .. }
            | Self::EqualEnds { jump }
            | Self::FromGoal { jump }
            | Self::FromStart { jump }
            | Self::SharedStart { second: jump, .. }
            | Self::Chain { first: jump, .. }
            | Self::SnakeGoesUp { jump }
            | Self::LadderGoesDown { jump } => Some(jump),
        }
    }
}
