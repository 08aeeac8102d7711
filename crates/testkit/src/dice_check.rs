//! Whether dice keep the promise of their spec.

use std::collections::HashMap;

use ladders_dice::internal::{Detail, Outcomes};
use ladders_dice::{Dice, DiceError, Roll};
use thiserror::Error;

const RUNS: usize = 200;
const ROLLS_IN_A_RUN: usize = 1000;
/// Rare rolls are counted together, in groups that are each at least this likely.
const SMALLEST_GROUP: f64 = 1.0 / 24.0;
/// In standard deviations. Honest dice exceed it for fewer than one seed in a million.
const TOO_FAR: f64 = 5.5;

/// How dice differ from their [`spec`](Dice::spec).
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum DiceMismatch {
    /// They have none.
    #[error("the dice have no spec to check")]
    NoSpec,
    /// They failed, or their spec has too many outcomes.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// They showed a `roll` that it rules out.
    #[error("the dice showed {roll}, which their spec rules out")]
    CannotShow { roll: Roll },
    /// Some rolls, such as `roll`, came up much more or less often than it says.
    #[error("rolls such as {roll} do not come up as often as the spec says")]
    Frequency { roll: Roll },
    /// A roll depends on the earlier ones.
    #[error(
        "a roll depends on the earlier ones, as with a deck; a spec promises independent rolls, \
         so return none"
    )]
    Dependent,
}

/// Throws `dice` 200,000 times, and compares what they show with their [`spec`](Dice::spec), on
/// which exact figures rely. Seed them, so that the test always gives the same verdict.
///
/// ```
/// # use {ladders_dice::StandardDice, ladders_testkit::check_dice};
/// check_dice(StandardDice::seeded(2, 6, 7)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The first difference that chance cannot explain.
pub fn check_dice(mut dice: impl Dice) -> Result<(), DiceMismatch> {
    let spec = dice.spec().ok_or(DiceMismatch::NoSpec)?;
    let groups = Groups::of(spec.chances(Detail::Totals)?);
    let mut throw = |_| match dice.roll()? {
        roll if spec.can_show(roll) => Ok(groups.by_class[&Detail::Totals.class_of(roll)]),
        roll => Err(DiceMismatch::CannotShow { roll }),
    };
    let thrown = (0..RUNS * ROLLS_IN_A_RUN).map(&mut throw).collect::<Result<Vec<_>, _>>()?;
    let (chances, free) = (&groups.chances, groups.chances.len() - 1);
    if free == 0 {
        return Ok(());
    }

    let misfits = chi_squares(thrown.iter().copied(), chances);
    if deviations(misfits.iter().sum(), free) > TOO_FAR {
        let worst = (0..=free).max_by(|&a, &b| misfits[a].total_cmp(&misfits[b])).unwrap_or(0);
        return Err(DiceMismatch::Frequency { roll: groups.examples[worst] });
    }
    // One roll must say nothing about the next, and runs must be as uneven as chance makes them.
    let pair_chances =
        Vec::from_iter(chances.iter().flat_map(|a| chances.iter().map(move |b| a * b)));
    let pairs = thrown.chunks_exact(2).map(|pair| pair[0] * chances.len() + pair[1]);
    let of_pairs =
        deviations(chi_squares(pairs, &pair_chances).iter().sum(), pair_chances.len() - 1);
    let runs =
        thrown.chunks(ROLLS_IN_A_RUN).flat_map(|run| chi_squares(run.iter().copied(), chances));
    let of_runs = deviations(runs.sum(), RUNS * free);
    if of_pairs > TOO_FAR || of_runs.abs() > TOO_FAR {
        Err(DiceMismatch::Dependent)
    } else {
        Ok(())
    }
}

struct Groups {
    by_class: HashMap<u128, usize>,
    chances: Vec<f64>,
    examples: Vec<Roll>,
}

impl Groups {
    fn of(outcomes: Vec<(Roll, f64)>) -> Self {
        let mut groups =
            Self { by_class: HashMap::new(), chances: Vec::new(), examples: Vec::new() };
        let mut left = 1.0;
        for (roll, chance) in outcomes {
            match groups.chances.last_mut() {
                Some(last) if last.min(left) < SMALLEST_GROUP => *last += chance,
                _ => {
                    groups.chances.push(chance);
                    groups.examples.push(roll);
                }
            }
            groups.by_class.insert(Detail::Totals.class_of(roll), groups.chances.len() - 1);
            left -= chance;
        }
        groups
    }
}

/// Each group's term of Pearson's statistic.
fn chi_squares(thrown: impl Iterator<Item = usize>, chances: &[f64]) -> Vec<f64> {
    let mut counts = vec![0.0; chances.len()];
    thrown.for_each(|group| counts[group] += 1.0);
    let all: f64 = counts.iter().sum();
    let term = |(count, chance): (&f64, &f64)| (count - all * chance).powi(2) / (all * chance);
    counts.iter().zip(chances).map(term).collect()
}

/// A chi-square value as standard deviations from its mean, after Wilson and Hilferty.
fn deviations(chi_square: f64, degrees_of_freedom: usize) -> f64 {
    let variance = 2.0 / (9.0 * degrees_of_freedom as f64);
    ((chi_square / degrees_of_freedom as f64).cbrt() - (1.0 - variance)) / variance.sqrt()
}
