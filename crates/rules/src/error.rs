use std::fmt;

use ladders_board::Jump;
use thiserror::Error;

use crate::{MAX_PLAYERS, Need, Question, WrittenRules};

/// Everything that is wrong with rules on their board. Its message has a line for each fault.
#[derive(Clone, PartialEq, Eq, Error)]
pub struct RulesError {
    faults: Vec<RuleFault>,
    /// A fault knows a written rule by its index, and the message gives its name.
    written: WrittenRules,
}

impl RulesError {
    pub(crate) fn unless_empty(faults: Vec<RuleFault>, written: &WrittenRules) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self { faults, written: written.clone() }) }
    }

    /// The faults, never none.
    pub fn faults(&self) -> &[RuleFault] {
        &self.faults
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |fault: &RuleFault| match *fault {
            RuleFault::WrittenCell { rule, .. } => {
                format!("rule {:?}: {fault}", self.written.rules()[rule].name)
            }
            _ => fault.to_string(),
        };
        f.write_str(&self.faults.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Debug for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RulesError").field("faults", &self.faults).finish()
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
    /// The written `rule` with this index, from 0, has a `cell` under `key` that is not one of
    /// `first` to `last`, or is the goal where only a landing may reach it.
    #[error(
        "{key} cannot be {cell} on this board: use a cell from {}",
        allowed(*cell, *first, *last)
    )]
    WrittenCell { rule: usize, key: &'static str, cell: u32, first: u32, last: u32 },
    /// Takes the place of [`CellOutOfRange`](Self::CellOutOfRange) on a board with an early goal,
    /// whose later cells may be used too: `cell` is the goal, or is not one of `first` to `last`.
    #[error("skip or again cell {cell} must be one of {}", allowed(*cell, *first, *last))]
    CellNotInPlay { cell: u32, first: u32, last: u32 },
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
    /// `cell` is the goal, or is not one of `first` to `last`.
    #[error(
        "a pawn cannot begin on cell {cell}: use a cell from {}",
        allowed(*cell, *first, *last)
    )]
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
    /// The state is another variant's: the mover's `cell` is the goal, or is not on this board.
    #[error("the pawn on cell {cell} cannot move on this board")]
    ForeignState { cell: u32 },
    /// The `policy` of this name put a pawn on `cell`, which is not one of `first` to `last`, or is
    /// the goal, which only a landing may reach.
    #[error(
        "policy {policy:?} put a pawn on cell {cell}, but may use only {}",
        allowed(*cell, *first, *last)
    )]
    BadCell { policy: String, cell: u32, first: u32, last: u32 },
    /// The `policy` of this name moved a `seat` that is empty, or whose player has finished; or it
    /// took the mover for a rival.
    #[error("policy {policy:?} moved seat {seat}, which has no pawn in play")]
    BadSeat { policy: String, seat: usize },
    /// The `policy` of this name put a question with this `fault`.
    #[error("policy {policy:?} put a question that cannot be answered: {fault}")]
    BadQuestion { policy: String, fault: String },
    /// The roll cannot be played without this input.
    #[error("the roll needs {0}")]
    Needs(Box<Need>),
    /// The `question` has no `option` with this index.
    #[error("there is no option {} to {question}", option.saturating_add(1))]
    NoSuchOption { option: usize, question: Box<Question> },
    /// The roll was complete with this many `answers` left over.
    #[error("the roll was given more answers than it has questions: {answers} left over")]
    SpareAnswers { answers: usize },
}

impl StepError {
    /// A hook does not know its rule's name, so that is filled in afterwards.
    pub(crate) fn policy_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::BadCell { policy, .. }
            | Self::BadSeat { policy, .. }
            | Self::BadQuestion { policy, .. } => Some(policy),
            Self::NoSuchOption { question, .. } => Some(&mut question.rule),
            Self::GameOver
            | Self::ForeignState { .. }
            | Self::Needs(_)
            | Self::SpareAnswers { .. } => None,
        }
    }
}

/// The cells that would do in place of `refused`. If it is among them, it was refused as the goal.
fn allowed(refused: u32, first: u32, last: u32) -> String {
    let but = if (first..=last).contains(&refused) { " other than the goal" } else { "" };
    format!("{first} to {last}{but}")
}
