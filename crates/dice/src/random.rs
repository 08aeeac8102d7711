//! Dice that draw from a generator.
//!
//! The mapping from random words to faces is part of the promise that a seed always gives the
//! same rolls: each die, or each listed roll, takes one 64-bit word.

use rand_core::TryRng;
use serde::{Deserialize, Deserializer, Serialize};

use crate::spec::{Die, Kind};
use crate::{Dice, DiceError, DiceSpec, Roll, SeededRng};

/// Random dice of any description, weighted ones included.
///
/// ```
/// # use ladders_dice::{Dice, DiceSpec, RandomDice};
/// let only_threes = DiceSpec::weighted(2, &[0.0, 0.0, 1.0])?;
/// assert_eq!(RandomDice::seeded(only_threes, 7).roll()?.faces(), [3, 3]);
/// # Ok::<(), ladders_dice::DiceError>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct RandomDice<G = SeededRng> {
    spec: DiceSpec,
    /// Running sums of the weights, where the dice have any.
    #[serde(skip)]
    thresholds: Vec<f64>,
    rng: G,
}

impl RandomDice {
    /// Dice that always give the same rolls for `seed`.
    pub fn seeded(spec: DiceSpec, seed: u64) -> Self {
        Self::with_rng(spec, SeededRng::new(seed))
    }
}

impl<G: TryRng> RandomDice<G> {
    /// Dice that draw from `rng`.
    pub fn with_rng(spec: DiceSpec, rng: G) -> Self {
        let mut thresholds = match &spec.0 {
            Kind::Listed(listed) => listed.iter().map(|&(_, weight)| weight).collect(),
            Kind::Alike { .. } => spec.weights().unwrap_or_default().to_vec(),
        };
        let (largest, mut sum) = (spec.largest_weight(), 0.0);
        for weight in &mut thresholds {
            sum += *weight / largest;
            *weight = sum;
        }
        Self { spec, thresholds, rng }
    }
}

impl<'de, G: TryRng + Deserialize<'de>> Deserialize<'de> for RandomDice<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Saved<G> {
            spec: DiceSpec,
            rng: G,
        }
        Saved::deserialize(deserializer).map(|Saved { spec, rng }| Self::with_rng(spec, rng))
    }
}

impl<G: TryRng> Dice for RandomDice<G> {
    #[inline]
    fn roll(&mut self) -> Result<Roll, DiceError> {
        let mut draw = || {
            self.rng
                .try_next_u64()
                .map_err(|error| DiceError::Source { message: error.to_string() })
        };
        let (count, die) = match &self.spec.0 {
            Kind::Alike { count, die } => (*count, die),
            Kind::Listed(listed) => return Ok(listed[by_weight(draw()?, &self.thresholds)].0),
        };
        let mut roll = Roll::EMPTY;
        for _ in 0..count {
            roll = roll.and(match *die {
                // By far the commonest, so it skips the call.
                Die::Fair { sides } => one_to(sides, draw()?),
                _ => any_face(die, draw()?, &self.thresholds),
            });
        }
        Ok(roll)
    }

    fn spec(&self) -> Option<DiceSpec> {
        Some(self.spec.clone())
    }

    fn roll_other(&mut self, dice: &DiceSpec) -> Result<Roll, DiceError> {
        RandomDice::with_rng(dice.clone(), &mut self.rng).roll()
    }
}

fn any_face(die: &Die, word: u64, thresholds: &[f64]) -> u8 {
    match die {
        &Die::Fair { sides } => one_to(sides, word),
        &Die::Crooked { sides } => 2 * one_to(sides / 2, word),
        Die::Weighted(_) => by_weight(word, thresholds) as u8 + 1,
        Die::Faces(faces) => faces[usize::from(one_to(faces.len() as u8, word)) - 1],
    }
}

/// The bias is under 2^-56. Rejecting words to remove it would hang on a stuck generator.
#[inline]
fn one_to(highest: u8, word: u64) -> u8 {
    ((u128::from(word) * u128::from(highest)) >> 64) as u8 + 1
}

/// The index of the first threshold above a point that is drawn from below the last one.
fn by_weight(word: u64, thresholds: &[f64]) -> usize {
    let below_one = (word >> 11) as f64 / (1u64 << 53) as f64;
    let point = below_one * thresholds[thresholds.len() - 1];
    thresholds.partition_point(|&threshold| threshold <= point)
}

macro_rules! named_dice {
    ($(#[$doc:meta])* $name:ident, $describe:path) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(bound(deserialize = "G: TryRng + Deserialize<'de>"))]
        pub struct $name<G = SeededRng>(RandomDice<G>);

        impl $name {
            /// `count` dice of `sides` sides, which always give the same rolls for `seed`.
            ///
            /// # Errors
            ///
            /// Unless there are 1 to 8 dice of 1 to 255 sides. Crooked dice need at least 2 sides.
            pub fn seeded(count: u32, sides: u32, seed: u64) -> Result<Self, DiceError> {
                Self::with_rng(count, sides, SeededRng::new(seed))
            }
        }

        impl<G: TryRng> $name<G> {
            /// `count` dice of `sides` sides, which draw from `rng`.
            ///
            /// # Errors
            ///
            /// Unless there are 1 to 8 dice of 1 to 255 sides. Crooked dice need at least 2 sides.
            pub fn with_rng(count: u32, sides: u32, rng: G) -> Result<Self, DiceError> {
                Ok(Self(RandomDice::with_rng($describe(count, sides)?, rng)))
            }
        }

        impl<G: TryRng> Dice for $name<G> {
            #[inline]
            fn roll(&mut self) -> Result<Roll, DiceError> {
                self.0.roll()
            }

            fn spec(&self) -> Option<DiceSpec> {
                self.0.spec()
            }

            fn roll_other(&mut self, dice: &DiceSpec) -> Result<Roll, DiceError> {
                self.0.roll_other(dice)
            }
        }
    };
}

named_dice! {
    /// Fair dice.
    ///
    /// ```
    /// # use ladders_dice::{Dice, StandardDice};
    /// let mut dice = StandardDice::seeded(2, 6, 7)?;
    /// assert!((2..=12).contains(&dice.roll()?.total()));
    /// # Ok::<(), ladders_dice::DiceError>(())
    /// ```
    StandardDice, DiceSpec::standard
}

named_dice! {
    /// Dice that show only their even faces.
    ///
    /// ```
    /// # use ladders_dice::{CrookedDice, Dice};
    /// let mut dice = CrookedDice::seeded(1, 6, 7)?;
    /// assert!([2, 4, 6].contains(&dice.roll()?.total()));
    /// # Ok::<(), ladders_dice::DiceError>(())
    /// ```
    CrookedDice, DiceSpec::crooked
}
