use std::fmt;

use ladders_board::Jump;
use thiserror::Error;

use crate::MAX_PLAYERS;

/// Everything that is wrong with rules on their board. Its message has a line for each fault.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct RulesError {
    faults: Vec<RuleFault>,
}

impl RulesError {
    pub(crate) fn unless_empty(faults: Vec<RuleFault>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self { faults }) }
    }

    /// The faults, never none.
    pub fn faults(&self) -> &[RuleFault] {
        &self.faults
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.faults.iter().map(RuleFault::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// One reason why rules are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum RuleFault {
    /// The streak's `limit` is under 2.
    #[error("streak_limit {limit} would void every extra roll: use 2 or more, or none")]
    StreakLimit { limit: u32 },
    /// The list of totals under `key` holds 0.
    #[error("{key} has the total 0, which no dice can show")]
    ZeroTotal { key: &'static str },
    /// A skip or again `cell` is not strictly between `start` and `goal`.
    #[error("skip or again cell {cell} must lie between the start, {start}, and the goal, {goal}")]
    CellOutOfRange { cell: u32, start: u32, goal: u32 },
    /// A skip or again `cell` is where `jump` starts.
    #[error("skip or again cell {cell} is the start of jump {jump}, so no pawn rests there")]
    CellOnJump { cell: u32, jump: Jump },
    /// `cell` is in both lists.
    #[error("cell {cell} is both a skip cell and an again cell")]
    SkipAndAgain { cell: u32 },
}

/// Why pawns cannot be set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum SeatingError {
    /// There is no player.
    #[error("a game needs at least one player")]
    NoPlayers,
    /// `players` is over [`MAX_PLAYERS`].
    #[error("{players} players are over the limit of {MAX_PLAYERS}")]
    TooManyPlayers { players: usize },
    /// `cell` is not one of `first` to `last`.
    #[error("a pawn cannot begin on cell {cell}: use a cell from {first} to {last}")]
    Cell { cell: u32, first: u32, last: u32 },
}

/// Why a roll was not played. The state is as it was.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum StepError {
    /// Nobody is left to roll.
    #[error("the game is over")]
    GameOver,
    /// The state is another variant's: the mover's `cell` is not on this board, short of the goal.
    #[error("the pawn on cell {cell} cannot move on this board")]
    ForeignState { cell: u32 },
    /// The `policy` of this name put a pawn on `cell`, which is not one of `first` to `last`.
    /// Only a landing may reach the goal.
    #[error("policy {policy:?} put a pawn on cell {cell}, but may use only {first} to {last}")]
    BadCell { policy: String, cell: u32, first: u32, last: u32 },
    /// The `policy` of this name moved a `seat` that is empty, or whose player has finished.
    #[error("policy {policy:?} moved seat {seat}, which has no pawn in play")]
    BadSeat { policy: String, seat: usize },
}
