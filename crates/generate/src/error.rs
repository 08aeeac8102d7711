use ladders_analysis::AnalysisError;
use thiserror::Error;

use crate::Figures;

/// Why no board was generated.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum GenerateError {
    /// The `setting` of this name has a `value` that is not what is `expected`.
    #[error("{setting} must be {expected}, not {value}")]
    Setting { setting: &'static str, value: f64, expected: &'static str },
    /// No way was found to place so many jumps on this many `cells`.
    #[error("found no room for {snakes} snakes and {ladders} ladders on {cells} cells")]
    NoRoom { snakes: u32, ladders: u32, cells: u32 },
    /// None of the `boards` scored was certain to end and had every jump in reach.
    #[error(
        "no board in a search of {boards} was certain to end, with every jump in reach; \
         add snakes, or change the dice or the overshoot rule"
    )]
    NoSoundBoard { boards: u64 },
    /// None of the `boards` scored met the target. The `nearest` had these figures.
    #[error("no board met the target in a search of {boards}; the nearest had {nearest:.7}")]
    Missed { boards: u64, nearest: Figures },
    /// The rules never let a lone pawn leave `cell`, which is kept as it is.
    #[error("a lone pawn can never leave cell {cell}, so no board would be certain to end")]
    Trap { cell: u32 },
    /// Too few boards of this many `cells` can be scored to come within `tolerance` of `turns`.
    /// A [budget](crate::Generator::with_budget) makes the search try all the same.
    #[error(
        "boards of {cells} cells take too long to score for a search to come within {tolerance} \
         of {turns:.0} turns"
    )]
    TooSlow { cells: u32, turns: f64, tolerance: f64 },
    /// The variant cannot be analysed, whatever its jumps; or the search was cancelled.
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
}
