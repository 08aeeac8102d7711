use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::roll::check_count;
use crate::spec_data::SpecData;
use crate::{DiceError, IntoRoll, Roll};

/// A description of dice: the rolls that they can show, and how often. The default is one fair
/// six-sided die. Serialised as the `dice` table of a game file.
///
/// ```
/// # use ladders_dice::DiceSpec;
/// let dice = DiceSpec::crooked(2, 6)?;
/// assert!(dice.can_show("2+6".parse()?));
/// assert!(!dice.can_show("2+5".parse()?));
/// assert_eq!(dice.to_string(), "2d6 crooked");
/// # Ok::<(), ladders_dice::DiceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SpecData", into = "SpecData")]
pub struct DiceSpec(pub(crate) Kind);

// Weights are checked to be finite, so equality is reflexive.
impl Eq for DiceSpec {}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Alike {
        count: u8,
        die: Die,
    },
    /// Sorted by roll, each roll once, every weight above 0.
    Listed(Arc<[(Roll, f64)]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Die {
    Fair {
        sides: u8,
    },
    Crooked {
        sides: u8,
    },
    Weighted(Arc<[f64]>),
    /// Equally likely, in ascending order. They may repeat, and may be 0.
    Faces(Arc<[u8]>),
}

impl Die {
    fn sides(&self) -> u8 {
        match self {
            Self::Fair { sides } | Self::Crooked { sides } => *sides,
            Self::Weighted(weights) => weights.len() as u8,
            Self::Faces(faces) => faces[faces.len() - 1],
        }
    }

    fn weight(&self, face: u8) -> f64 {
        match self {
            Self::Faces(faces) => faces.iter().filter(|&&shown| shown == face).count() as f64,
            _ if face == 0 || face > self.sides() => 0.0,
            Self::Fair { .. } => 1.0,
            Self::Crooked { .. } => f64::from(face.is_multiple_of(2)),
            Self::Weighted(weights) => weights[usize::from(face) - 1],
        }
    }

    /// The faces that can come up, with their weights.
    pub(crate) fn faces(&self) -> impl Iterator<Item = (u8, f64)> {
        (0..=self.sides()).map(|face| (face, self.weight(face))).filter(|&(_, weight)| weight > 0.0)
    }
}

impl DiceSpec {
    /// The most sides that a die may have.
    pub const MAX_SIDES: u32 = 255;

    /// `count` fair dice with the faces 1 to `sides`.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 8 dice of 1 to 255 sides.
    pub fn standard(count: u32, sides: u32) -> Result<Self, DiceError> {
        Self::alike(count, Die::Fair { sides: checked_sides(sides as usize)? })
    }

    /// `count` dice that show only the even faces up to `sides`, each as often as the others.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 8 dice of 2 to 255 sides.
    pub fn crooked(count: u32, sides: u32) -> Result<Self, DiceError> {
        match checked_sides(sides as usize)? {
            1 => Err(DiceError::NoEvenFace),
            sides => Self::alike(count, Die::Crooked { sides }),
        }
    }

    /// `count` dice with a weight for each face from 1. A face of weight 0 never comes up.
    ///
    /// # Errors
    ///
    /// As [`standard`](Self::standard); and if a weight is negative, not finite or vanishingly
    /// small beside the largest, or all are 0.
    pub fn weighted(count: u32, weights: &[f64]) -> Result<Self, DiceError> {
        checked_sides(weights.len())?;
        check_weights(|| weights.iter().copied())?;
        Self::alike(count, Die::Weighted(weights.into()))
    }

    /// `count` dice with these equally likely faces, which may repeat and may be 0.
    ///
    /// ```
    /// # use ladders_dice::{DiceSpec, Roll};
    /// let efron = DiceSpec::with_faces(1, &[0, 0, 4, 4, 4, 4])?;
    /// assert!(efron.can_show(Roll::with_blanks(&[0])?));
    /// # Ok::<(), ladders_dice::DiceError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are no dice or faces, or too many.
    pub fn with_faces(count: u32, faces: &[u8]) -> Result<Self, DiceError> {
        checked_sides(faces.len())?;
        let mut faces = faces.to_vec();
        faces.sort_unstable();
        Self::alike(count, Die::Faces(faces.into()))
    }

    /// Any other dice, as their rolls with weights. The weights of a repeated roll add up.
    ///
    /// ```
    /// # use ladders_dice::DiceSpec;
    /// let spinner = DiceSpec::from_outcomes([("1", 2.0), ("3", 1.0), ("2+2", 1.0)])?;
    /// assert_eq!(spinner.outcomes()?[0], ("1".parse()?, 0.5));
    /// # Ok::<(), ladders_dice::DiceError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a roll is malformed or has a blank face, there are over 100,000, or the weights are
    /// refused as by [`weighted`](Self::weighted).
    pub fn from_outcomes(
        outcomes: impl IntoIterator<Item = (impl IntoRoll, f64)>,
    ) -> Result<Self, DiceError> {
        let mut listed = Vec::new();
        for (roll, weight) in outcomes {
            Self::check_outcome_count(listed.len() + 1)?;
            // `Roll::new` refuses a blank face, which a list of outcomes cannot be stored with.
            listed.push((Roll::new(roll.into_roll()?.faces())?, weight));
        }
        Self::listed(listed)
    }

    fn listed(mut listed: Vec<(Roll, f64)>) -> Result<Self, DiceError> {
        let weight = |&(_, weight): &(Roll, f64)| weight;
        check_weights(|| listed.iter().map(weight))?;
        listed.retain(|&(_, weight)| weight > 0.0);
        listed.sort_by_key(|&(roll, _)| roll);
        let merged: Arc<[_]> = listed
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(weight).sum()))
            .collect();
        // A sum of finite weights can overflow.
        check_weights(|| merged.iter().map(weight))?;
        Ok(Self(Kind::Listed(merged)))
    }

    fn alike(count: u32, die: Die) -> Result<Self, DiceError> {
        check_count(count as usize)?;
        Ok(Self(Kind::Alike { count: count as u8, die }))
    }

    /// The number of dice in a roll; for listed outcomes, the most.
    pub fn count(&self) -> u32 {
        match &self.0 {
            Kind::Alike { count, .. } => u32::from(*count),
            Kind::Listed(listed) => {
                listed.iter().fold(0, |most, (roll, _)| most.max(roll.faces().len() as u32))
            }
        }
    }

    /// The number of sides of a die; for listed faces or outcomes, the highest face.
    pub fn sides(&self) -> u32 {
        u32::from(match &self.0 {
            Kind::Alike { die, .. } => die.sides(),
            Kind::Listed(listed) => {
                listed.iter().flat_map(|(roll, _)| roll.faces()).fold(0, |a, &b| a.max(b))
            }
        })
    }

    /// Whether these are [crooked](Self::crooked) dice.
    pub fn is_crooked(&self) -> bool {
        matches!(self.0, Kind::Alike { die: Die::Crooked { .. }, .. })
    }

    /// The weight of each face from 1, if these are [weighted](Self::weighted) dice.
    pub fn weights(&self) -> Option<&[f64]> {
        match &self.0 {
            Kind::Alike { die: Die::Weighted(weights), .. } => Some(weights),
            _ => None,
        }
    }

    /// The faces of a die in ascending order, if they were [listed](Self::with_faces).
    pub fn faces(&self) -> Option<&[u8]> {
        match &self.0 {
            Kind::Alike { die: Die::Faces(faces), .. } => Some(faces),
            _ => None,
        }
    }

    /// Whether `roll` can come up.
    pub fn can_show(&self, roll: Roll) -> bool {
        match &self.0 {
            Kind::Alike { count, die } => {
                roll.faces().len() == usize::from(*count)
                    && roll.faces().iter().all(|&face| die.weight(face) > 0.0)
            }
            Kind::Listed(listed) => listed.binary_search_by_key(&roll, |&(roll, _)| roll).is_ok(),
        }
    }
}

fn checked_sides(sides: usize) -> Result<u8, DiceError> {
    u8::try_from(sides).ok().filter(|&sides| sides > 0).ok_or(DiceError::Sides { sides })
}

/// Checks the weights of a die.
///
/// # Errors
///
/// As [`DiceSpec::weighted`].
pub fn check_weights<W: Iterator<Item = f64>>(weights: impl Fn() -> W) -> Result<(), DiceError> {
    // Eight dice multiply eight chances, and the product must not round to 0.
    const SMALLEST_SHARE: f64 = 1e-30;
    let largest = weights().filter(|weight| weight.is_finite()).fold(0.0, f64::max);
    let usable =
        |weight: f64| weight == 0.0 || (SMALLEST_SHARE..=1.0).contains(&(weight / largest));
    if let Some((place, weight)) = (1..).zip(weights()).find(|&(_, weight)| !usable(weight)) {
        return Err(DiceError::Weight { place, weight: format!("{weight:?}") });
    }
    if largest == 0.0 { Err(DiceError::NoWeight) } else { Ok(()) }
}

impl Default for DiceSpec {
    fn default() -> Self {
        Self(Kind::Alike { count: 1, die: Die::Fair { sides: 6 } })
    }
}

impl fmt::Display for DiceSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.0 {
            Kind::Alike { count, die: Die::Fair { sides } } => format!("{count}d{sides}"),
            Kind::Alike { count, die: Die::Crooked { sides } } => {
                format!("{count}d{sides} crooked")
            }
            Kind::Alike { count, die: Die::Weighted(weights) } => {
                let each: Vec<String> = weights.iter().map(f64::to_string).collect();
                format!("{count}d{} weighted {}", weights.len(), each.join(":"))
            }
            Kind::Alike { count, die: Die::Faces(faces) } => {
                let each: Vec<String> = faces.iter().map(u8::to_string).collect();
                format!("{count}d[{}]", each.join(","))
            }
            Kind::Listed(listed) if listed.len() > 12 => {
                format!("dice of {} outcomes", listed.len())
            }
            Kind::Listed(listed) => {
                let each = listed.iter().map(|(roll, weight)| format!("{roll}:{weight}"));
                format!("dice of {}", each.collect::<Vec<_>>().join(" "))
            }
        })
    }
}

/// Dice that show each of `rolls` equally often. They may have blank faces, so are not for storing.
///
/// # Errors
///
/// If there are none.
pub fn sample_of(rolls: impl IntoIterator<Item = Roll>) -> Result<DiceSpec, DiceError> {
    DiceSpec::listed(rolls.into_iter().map(|roll| (roll, 1.0)).collect())
}
