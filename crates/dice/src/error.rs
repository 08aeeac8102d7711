use thiserror::Error;

use crate::{DiceSpec, Roll};

/// Why dice cannot be made, rolled or described.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum DiceError {
    /// `count` dice are none, or more than [`Roll::MAX_DICE`].
    #[error("{count} dice cannot be rolled: use 1 to {} dice", Roll::MAX_DICE)]
    Count { count: usize },
    /// `sides` is none, or more than [`DiceSpec::MAX_SIDES`].
    #[error("a die cannot have {sides} sides: use 1 to {} sides", DiceSpec::MAX_SIDES)]
    Sides { sides: usize },
    /// No die has `face`.
    #[error("no die shows {face}: faces run from 1 to {}", DiceSpec::MAX_SIDES)]
    Face { face: i64 },
    /// `text` is not faces joined by `+`.
    #[error("{text:?} is not a roll: write a face, or faces joined by +, such as 4 or 2+2")]
    NotARoll { text: String },
    /// A crooked die with one side has no even face.
    #[error("a crooked die with 1 side has no even face")]
    NoEvenFace,
    /// `weight`, at `place` (from 1), is negative, not finite, or too small beside the others.
    #[error(
        "weight {weight} (number {place}) must be 0, or a positive number no less than 1e-30 of \
         the largest weight"
    )]
    Weight { place: usize, weight: String },
    /// No weight is above 0.
    #[error("at least one weight must be above 0")]
    NoWeight,
    /// A description has the `key` beside the `other` key, which it contradicts.
    #[error("dice cannot have both {key} and {other}")]
    Conflict { key: String, other: String },
    /// The dice can fall in more than `limit` ways.
    #[error("the dice can fall in more than {limit} ways, which are too many to list")]
    TooManyOutcomes { limit: usize },
    /// A script has given all its `rolls`.
    #[error("the script has run out after {rolls} rolls")]
    ScriptRanOut { rolls: usize },
    /// The generator or device behind the dice failed, with this `message`.
    #[error("the dice could not be rolled: {message}")]
    Source { message: String },
    /// A rule called for other `dice`, which this source cannot throw.
    #[error("these dice cannot throw {dice}, which a rule calls for: implement `Dice::roll_other`")]
    OtherDice { dice: DiceSpec },
}
