//! Lists the ways that dice can fall.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};

use crate::spec::Kind;
use crate::{DiceError, DiceSpec, Roll};

/// Enough for six six-sided dice with every order of their faces.
const MAX_OUTCOMES: usize = 100_000;

/// How much of a roll a list of outcomes tells apart. One roll stands for all that are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The total, and whether it is doubles. Even the largest dice then have few outcomes.
    Totals,
    /// The faces, in any order.
    Faces,
    /// The faces, in the order thrown.
    Order,
}

impl Detail {
    /// A number that two rolls share if they are alike.
    pub fn class_of(self, roll: Roll) -> u128 {
        let mut faces = [0; size_of::<u128>()];
        let shown = &mut faces[..roll.faces().len()];
        shown.copy_from_slice(roll.faces());
        match self {
            Self::Totals => return u128::from(roll.total() << 1 | u32::from(roll.is_doubles())),
            Self::Faces => shown.sort_unstable(),
            Self::Order => {}
        }
        u128::from_be_bytes(faces) | roll.faces().len() as u128
    }
}

/// The outcomes of dice, as the analyser needs them.
pub trait Outcomes {
    /// The outcomes with chances that sum to 1.
    ///
    /// # Errors
    ///
    /// If there are over 100,000.
    fn chances(&self, detail: Detail) -> Result<Vec<(Roll, f64)>, DiceError>;

    /// The outcomes with unscaled weights in the caller's number type, such as a fraction.
    ///
    /// # Errors
    ///
    /// If there are over 100,000.
    fn weighed_outcomes<W: Clone + Add<Output = W> + Mul<Output = W>>(
        &self,
        detail: Detail,
        weigh: impl Fn(f64) -> W,
    ) -> Result<Vec<(Roll, W)>, DiceError>;
}

impl Outcomes for DiceSpec {
    fn chances(&self, detail: Detail) -> Result<Vec<(Roll, f64)>, DiceError> {
        let largest = self.largest_weight();
        let mut outcomes = self.weighed_outcomes(detail, |weight| weight / largest)?;
        let sum: f64 = outcomes.iter().map(|&(_, weight)| weight).sum();
        outcomes.iter_mut().for_each(|(_, weight)| *weight /= sum);
        Ok(outcomes)
    }

    fn weighed_outcomes<W: Clone + Add<Output = W> + Mul<Output = W>>(
        &self,
        detail: Detail,
        weigh: impl Fn(f64) -> W,
    ) -> Result<Vec<(Roll, W)>, DiceError> {
        let (count, die) = match &self.0 {
            Kind::Alike { count, die } => (*count, die),
            Kind::Listed(listed) => {
                return gather(listed.iter().map(|&(roll, weight)| (roll, weigh(weight))), detail);
            }
        };
        let faces: Vec<(u8, W)> = die.faces().map(|(face, weight)| (face, weigh(weight))).collect();
        let mut outcomes: Vec<_> =
            faces.iter().map(|(face, weight)| (Roll::EMPTY.and(*face), weight.clone())).collect();
        for _ in 1..count {
            let with_another_die = outcomes.iter().flat_map(|(roll, so_far)| {
                faces
                    .iter()
                    .map(|(face, weight)| (roll.and(*face), so_far.clone() * weight.clone()))
            });
            outcomes = gather(with_another_die, detail)?;
        }
        Ok(outcomes)
    }
}

impl DiceSpec {
    /// Every roll that can come up, in order, with its chance.
    ///
    /// # Errors
    ///
    /// If the dice can fall in more than 100,000 ways.
    pub fn outcomes(&self) -> Result<Vec<(Roll, f64)>, DiceError> {
        self.chances(Detail::Order)
    }

    pub(crate) fn largest_weight(&self) -> f64 {
        match &self.0 {
            Kind::Alike { die, .. } => die.faces().fold(0.0, |most, (_, weight)| weight.max(most)),
            Kind::Listed(listed) => listed.iter().fold(0.0, |most, (_, weight)| weight.max(most)),
        }
    }

    pub(crate) fn check_outcome_count(count: usize) -> Result<(), DiceError> {
        match count {
            0..=MAX_OUTCOMES => Ok(()),
            _ => Err(DiceError::TooManyOutcomes { limit: MAX_OUTCOMES }),
        }
    }
}

fn gather<W: Add<Output = W> + Clone>(
    outcomes: impl Iterator<Item = (Roll, W)>,
    detail: Detail,
) -> Result<Vec<(Roll, W)>, DiceError> {
    if detail == Detail::Order {
        let all: Vec<_> = outcomes.take(MAX_OUTCOMES + 1).collect();
        DiceSpec::check_outcome_count(all.len())?;
        return Ok(all);
    }
    let mut merged = BTreeMap::<_, (Roll, W)>::new();
    for (roll, weight) in outcomes {
        merged
            .entry(detail.class_of(roll))
            .and_modify(|(_, sum)| *sum = sum.clone() + weight.clone())
            .or_insert((roll, weight));
        DiceSpec::check_outcome_count(merged.len())?;
    }
    Ok(merged.into_values().collect())
}
