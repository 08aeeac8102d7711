use ladders_rules::{SeatingError, StepError};
use thiserror::Error;

use crate::AnalysisError;

/// Why a simulation gave no figures.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum SimulationError {
    /// The number of `games` is 0, or over `limit`.
    #[error("cannot simulate {games} games: use 1 to {limit}")]
    Games { games: u64, limit: u64 },
    /// This many `threads` could not be started, for `cause`.
    #[error("cannot run on {threads} threads: {cause}")]
    Threads { threads: usize, cause: String },
    /// The pawns cannot be set out.
    #[error(transparent)]
    Seating(#[from] SeatingError),
    /// In the state to play from, `seat` is on the goal.
    #[error("the game is already won: seat {seat} is on the goal")]
    AlreadyWon { seat: usize },
    /// A policy made a move that the board does not allow.
    #[error(transparent)]
    Step(#[from] StepError),
    /// A game passed `rolls` rolls with no proof that it cannot end. To leave it out would make
    /// the mean too short, so that takes a [roll limit](crate::Simulation::with_max_rolls).
    #[error("a game was still going after {rolls} rolls, and may yet end")]
    GameTooLong { rolls: u64 },
    /// A [`Watch`](crate::Watch) cancelled the games.
    #[error("the simulation was cancelled")]
    Cancelled,
}

impl SimulationError {
    /// The error of an analysis that simulates, and may do `limit` units of work.
    pub(crate) fn in_analysis(self, limit: u64) -> AnalysisError {
        match self {
            Self::Seating(error) => error.into(),
            Self::Step(error) => error.into(),
            Self::Cancelled => AnalysisError::Cancelled,
            _ => AnalysisError::TooMuchWork { limit },
        }
    }
}
