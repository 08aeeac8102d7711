//! The chances of a chain as whole numbers, from the weights that the game's author wrote.

use std::ops::{Add, Mul};

use ladders_dice::internal::Outcomes;
use ladders_rules::internal::{Decider, Explore, Fork, Walk};
use ladders_rules::{Rules, Variant};
use num_bigint::BigUint;
use num_integer::Integer;

use crate::chain::{PawnChain, Roller};
use crate::error::{AnalysisError, Result};
use crate::limits::{Budget, Limits};
use crate::strategy::Guide;

/// Each row's chances, times a number of that row's own.
pub(super) struct Weights {
    pub(super) lists: Vec<Vec<BigUint>>,
    /// For each node, the number of its list.
    pub(super) list_of: Vec<usize>,
}

impl Weights {
    /// Plays the rolls of `pawn` again, as they were played under `guide`.
    pub(super) fn of<R: Rules>(
        variant: &Variant<R>,
        pawn: &PawnChain<R>,
        guide: &Guide<R>,
        limits: Limits,
    ) -> Result<Self> {
        let mut roller = Roller::new(variant, 1, limits)?;
        let (mut lists, mut list_of) = (Walk::<_>::new(u32::MAX), vec![0; pawn.chain.goal()]);
        let mut dice: Vec<Vec<Decimal>> = Vec::new();
        let rows = if pawn.is_plain { 1 } else { usize::MAX };
        for (number, node) in pawn.nodes().take(rows) {
            node.load(&mut roller.before);
            let mut leaves = Vec::new();
            roller.play(
                guide,
                |_| {},
                |leaf| {
                    leaves.push((leaf.tree.first_new(), leaf.tree.path().to_vec()));
                    Ok(())
                },
            )?;
            for (spec, _) in &roller.tree.dice()[dice.len()..] {
                let outcomes = spec.weighed_outcomes(variant.detail(), Decimal::from)?;
                dice.push(outcomes.into_iter().map(|(_, weight)| weight).collect());
            }
            let weight = |fork: &Fork| match fork.by {
                Decider::Dice(number) => dice[number][fork.taken].clone(),
                Decider::Question(_) => Decimal::from(fork.weight),
            };
            let row = whole_row(&leaves, weight, &mut roller.budget)?;
            list_of[number] = lists.reach(&row).map_err(AnalysisError::too_many)? as usize;
        }
        Ok(Self { lists: lists.states().to_vec(), list_of })
    }
}

/// Each of the `leaves` has its path, and the place in it of the first fork that is new.
fn whole_row(
    leaves: &[(usize, Vec<Fork>)],
    weight: impl Fn(&Fork) -> Decimal,
    budget: &mut Budget,
) -> Result<Vec<BigUint>> {
    // The sum of the weights at each fork of the tree, and for each leaf the forks on its way.
    let (mut sums, mut ways) = (Vec::<Decimal>::new(), Vec::<Vec<usize>>::new());
    for (first_new, path) in leaves {
        budget.spend(20 * Budget::STEP * path.len())?;
        let mut way = ways.last().map_or_else(Vec::new, |last| last[..*first_new].to_vec());
        if let Some(&fork) = way.last() {
            sums[fork] = sums[fork].clone() + weight(&path[first_new - 1]);
        }
        for fork in &path[*first_new..] {
            way.push(sums.len());
            sums.push(weight(fork));
        }
        ways.push(way);
    }
    let chance = |((_, path), way): (&(usize, Vec<Fork>), &Vec<usize>)| {
        let above = path.iter().map(&weight).fold(Decimal::from(1.0), Mul::mul);
        let below = way.iter().map(|&fork| sums[fork].clone()).fold(Decimal::from(1.0), Mul::mul);
        let unit = above.exponent.min(below.exponent);
        let (above, below) = (above.in_units(unit), below.in_units(unit));
        let common = above.gcd(&below);
        (above / &common, below / &common)
    };
    let chances: Vec<(BigUint, BigUint)> = leaves.iter().zip(&ways).map(chance).collect();
    let mut scale = BigUint::from(1u8);
    for (_, below) in &chances {
        budget.spend((scale.bits() * below.bits()) as usize / 16)?;
        scale = scale.lcm(below);
    }
    Ok(chances.into_iter().map(|(above, below)| above * &scale / below).collect())
}

/// `digits` times ten to the `exponent`: a weight as its author wrote it, not as a float holds it.
#[derive(Clone)]
struct Decimal {
    digits: BigUint,
    exponent: i32,
}

impl Decimal {
    fn in_units(&self, exponent: i32) -> BigUint {
        &self.digits * BigUint::from(10u8).pow(self.exponent.abs_diff(exponent))
    }
}

impl From<f64> for Decimal {
    fn from(weight: f64) -> Self {
        // A float is displayed with the fewest digits that identify it, and with no exponent.
        let text = weight.to_string();
        let (whole, fractional) = text.split_once('.').unwrap_or((&text, ""));
        let all = [whole, fractional].concat();
        let significant = all.trim_end_matches('0');
        Self {
            digits: significant
                .bytes()
                .fold(BigUint::ZERO, |sum, digit| sum * 10u8 + (digit - b'0')),
            exponent: whole.len() as i32 - significant.len() as i32,
        }
    }
}

impl Add for Decimal {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        Self { digits: self.in_units(exponent) + other.in_units(exponent), exponent }
    }
}

impl Mul for Decimal {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { digits: self.digits * other.digits, exponent: self.exponent + other.exponent }
    }
}
