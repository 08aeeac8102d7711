use ladders_dice::{DiceError, DiceSpec, Roll};
use ladders_rules::{Need, Question, SeatingError, StepError};
use thiserror::Error;

use crate::TurnResult;
use crate::players::MAX_NAME_LENGTH;

/// Why a game refused a call. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum GameError {
    /// There are no players, or too many.
    #[error(transparent)]
    Seating(#[from] SeatingError),
    /// The name for `seat` (from 0) is blank.
    #[error("the name of player {} is empty", seat + 1)]
    EmptyName { seat: usize },
    /// A name of `length` characters, which begins with `start`, is over the limit of 64.
    #[error("the name {start:?}... has {length} characters, over the limit of {MAX_NAME_LENGTH}")]
    LongName { start: String, length: usize },
    /// `name` holds a control character.
    #[error("the name {name:?} holds a control character")]
    ControlInName { name: String },
    /// `name` is given twice.
    #[error("two players are named {name:?}")]
    DuplicateName { name: String },
    /// Nobody at the table has `name`.
    #[error("no player is named {name:?}")]
    UnknownPlayer { name: String },
    /// `player` asked to roll in the turn of `current`.
    #[error("it is the turn of {current:?}, not of {player:?}")]
    NotYourTurn { player: String, current: String },
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The game's `dice` cannot show the `roll` that the caller brought.
    #[error("the dice ({dice}) cannot show {roll}")]
    ImpossibleRoll { roll: Roll, dice: DiceSpec },
    /// The request was made for version `seen`, and the game has moved on to `current`.
    #[error("the request is for version {seen} of the game, which is now at version {current}")]
    StaleVersion { seen: u64, current: u64 },
    /// No roll stands.
    #[error("there is no roll to undo")]
    NothingToUndo,
    /// The game is still going after the number of `rolls` that it was allowed.
    #[error("the game has not ended after {rolls} rolls")]
    Unfinished { rolls: usize },
    /// The roll cannot go on without this input, which the call did not bring.
    #[error("the roll needs {0}")]
    Needs(Box<Need>),
    /// The `question` has no `option` with this index.
    #[error("there is no option {} to {question}", option.saturating_add(1))]
    NoSuchOption { option: usize, question: Box<Question> },
    /// A player tried to answer a `question` of chance.
    #[error("chance decides {question}, and no player")]
    ChanceDecides { question: Box<Question> },
    /// The roll with this `number` did not go the same way when it was played again.
    #[error(
        "roll {number} went another way when it was played again: a policy must keep all that \
         changes in its memory, and nothing in itself"
    )]
    ImpurePolicy { number: u64 },
    /// The roll is malformed, or the dice failed.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// A policy asked for the impossible.
    #[error(transparent)]
    Policy(StepError),
}

impl From<StepError> for GameError {
    fn from(error: StepError) -> Self {
        match error {
            StepError::GameOver => Self::GameOver,
            StepError::Needs(need) => Self::Needs(need),
            StepError::NoSuchOption { option, question } => Self::NoSuchOption { option, question },
            error => Self::Policy(error),
        }
    }
}

/// The first stored event that a replay could not reproduce.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum ReplayError {
    /// Roll `number` was refused, for this `cause`.
    #[error("roll {number} cannot be played: {cause}")]
    Refused { number: u64, cause: GameError },
    /// Roll `number` was `stored` as one event, and its faces give the `replayed` one.
    #[error("roll {number} differs: {}", stored.differences(replayed))]
    Differs { number: u64, stored: Box<TurnResult>, replayed: Box<TurnResult> },
}

impl ReplayError {
    /// The number of the roll, from 1.
    pub fn number(&self) -> u64 {
        match *self {
            Self::Refused { number, .. } | Self::Differs { number, .. } => number,
        }
    }
}
