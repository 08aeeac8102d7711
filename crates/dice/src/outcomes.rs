//! Lists the ways that dice can fall.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};

use crate::spec::Kind;
use crate::{DiceError, DiceSpec, Roll};

/// Enough for six six-sided dice with every order of their faces.
const MAX_OUTCOMES: usize = 100_000;

impl DiceSpec {
    /// Every roll that can come up, in order, with its chance. Refuses more than 100,000.
    pub fn outcomes(&self) -> Result<Vec<(Roll, f64)>, DiceError> {
        self.chances(false)
    }

    /// The outcomes with chances that sum to 1. See [`Self::weighed_outcomes`] for `merge`.
    #[doc(hidden)]
    pub fn chances(&self, merge: bool) -> Result<Vec<(Roll, f64)>, DiceError> {
        let largest = self.largest_weight();
        let mut outcomes = self.weighed_outcomes(merge, |weight| weight / largest)?;
        let sum: f64 = outcomes.iter().map(|&(_, weight)| weight).sum();
        outcomes.iter_mut().for_each(|(_, weight)| *weight /= sum);
        Ok(outcomes)
    }

    /// The outcomes with unscaled weights in the caller's number type, such as a fraction.
    ///
    /// With `merge`, one roll stands for all with its total that are, or are not, doubles like it.
    /// Even the largest dice then have few outcomes.
    #[doc(hidden)]
    pub fn weighed_outcomes<W>(
        &self,
        merge: bool,
        weigh: impl Fn(f64) -> W,
    ) -> Result<Vec<(Roll, W)>, DiceError>
    where
        W: Clone + Add<Output = W> + Mul<Output = W>,
    {
        let (count, die) = match &self.0 {
            Kind::Alike { count, die } => (*count, die),
            Kind::Listed(listed) => {
                return gather(listed.iter().map(|&(roll, weight)| (roll, weigh(weight))), merge);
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
            outcomes = gather(with_another_die, merge)?;
        }
        Ok(outcomes)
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
    merge: bool,
) -> Result<Vec<(Roll, W)>, DiceError> {
    if !merge {
        let all: Vec<_> = outcomes.take(MAX_OUTCOMES + 1).collect();
        DiceSpec::check_outcome_count(all.len())?;
        return Ok(all);
    }
    let mut merged = BTreeMap::<_, (Roll, W)>::new();
    for (roll, weight) in outcomes {
        merged
            .entry((roll.total(), roll.is_doubles()))
            .and_modify(|(_, sum)| *sum = sum.clone() + weight.clone())
            .or_insert((roll, weight));
    }
    Ok(merged.into_values().collect())
}
