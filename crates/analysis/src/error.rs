use ladders_dice::DiceError;
use ladders_rules::internal::{TooManyStates, TreeError};
use ladders_rules::{SeatingError, StepError};
use thiserror::Error;

/// Why a figure does not exist, or was not worked out.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum AnalysisError {
    /// The game has a chance of going on for ever, so it has no mean length.
    #[error("the game may never end")]
    MayNeverEnd,
    /// A pawn can reach `cell`, where every roll earns another.
    #[error(
        "a turn can go on for ever: from cell {cell} every roll earns another; \
         set a streak limit, or change which rolls and cells earn one"
    )]
    EndlessTurn { cell: u32 },
    /// More than `limit` states can be reached.
    #[error(
        "more than {limit} states can be reached, which is over the limit; \
         a streak or a policy's memory must take few values"
    )]
    TooManyStates { limit: u32 },
    /// It would take more than `limit` units of work. See [`Limits`](crate::Limits).
    #[error("it would take more than the limit of {limit} units of work")]
    TooMuchWork { limit: u64 },
    /// The game is so long that its mean does not fit an `f64`.
    #[error("the game lasts more than 1e300 turns, which is too long to compute with")]
    TooLong,
    /// The dice have too many outcomes to list.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// The pawns cannot be set out.
    #[error(transparent)]
    Seating(#[from] SeatingError),
    /// A policy failed, or the game is over.
    #[error(transparent)]
    Step(#[from] StepError),
    /// A [`Watch`](crate::Watch) cancelled the work.
    #[error("the work was cancelled")]
    Cancelled,
}

impl AnalysisError {
    pub(crate) fn too_many(TooManyStates { limit }: TooManyStates) -> Self {
        Self::TooManyStates { limit }
    }

    /// `fallback`, unless the work was cancelled.
    pub(crate) fn unless_cancelled<T>(self, fallback: T) -> Result<T> {
        if self == Self::Cancelled { Err(self) } else { Ok(fallback) }
    }

    /// Whether higher limits might have given an answer.
    pub(crate) fn is_limit(&self) -> bool {
        matches!(self, Self::TooManyStates { .. } | Self::TooMuchWork { .. })
    }
}

impl From<TreeError> for AnalysisError {
    fn from(error: TreeError) -> Self {
        match error {
            TreeError::Dice(error) => error.into(),
            TreeError::Step(error) => error.into(),
        }
    }
}

pub(crate) type Result<T, E = AnalysisError> = std::result::Result<T, E>;
