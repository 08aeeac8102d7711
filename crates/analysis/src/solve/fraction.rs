//! The mean as an exact fraction.
//!
//! By Cramer's rule it is a ratio of two whole determinants. Each is found modulo many primes, by
//! the elimination that also serves floats, and put together by the Chinese remainder theorem.
//! That needs one greatest common divisor in all, where fractions need several for each entry.

use std::fmt;
use std::ops::{Add, Mul};

use ladders_rules::{Rules, Variant};
use num_bigint::BigUint;
use num_integer::Integer;
use serde::{Serialize, Serializer};

use super::elimination::{Factor, Number};
use super::weights::Weights;
use crate::chain::{Chain, PawnChain};
use crate::error::Result;
use crate::limits::{Budget, Limits};
use crate::strategy::Guide;

/// A fraction of any size, in lowest terms. It is displayed and serialised as `7/6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    numerator: String,
    denominator: String,
}

impl Fraction {
    /// The numerator's decimal digits.
    pub fn numerator(&self) -> &str {
        &self.numerator
    }

    /// The denominator's decimal digits.
    pub fn denominator(&self) -> &str {
        &self.denominator
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The mean turns from the root of `pawn`, which followed `guide` and has no stranded node.
pub(crate) fn exact_mean<R: Rules>(
    variant: &Variant<R>,
    pawn: &PawnChain<R>,
    guide: &Guide<R>,
    limits: Limits,
) -> Result<Fraction> {
    let mut budget = limits.budget();
    // Each row adds a bit at least.
    budget.foresee((pawn.chain.live() as f64).powi(2) / 16.0)?;
    let weights = budget.lend(|left| Weights::of(variant, pawn, guide, left))?;
    solve(&pawn.chain, &weights, pawn.roots[0], &mut budget)
}

fn solve(chain: &Chain, weights: &Weights, start: usize, budget: &mut Budget) -> Result<Fraction> {
    let Weights { lists, list_of } = weights;
    // The determinant is at most the product of the diagonal, and the numerator 256n times that.
    let sizes: Vec<u64> = lists.iter().map(|list| list.iter().sum::<BigUint>().bits()).collect();
    let bits = list_of.iter().map(|&list| sizes[list]).sum::<u64>() + 34;
    let work_per_prime = Residue::COST * (chain.edge_count() + 60 * chain.live());
    budget.foresee((bits / 30) as f64 * work_per_prime as f64 + (bits as f64).powi(2) / 16.0)?;

    let (mut numerator, mut denominator) = (BigUint::ZERO, BigUint::ZERO);
    let mut modulus = BigUint::from(1u8);
    let is_prime = |&n: &u32| (3..=n.isqrt()).step_by(2).all(|odd| !n.is_multiple_of(odd));
    for prime in (1 << 30..1 << 31).rev().step_by(2).filter(is_prime) {
        if modulus.bits() > bits {
            break;
        }
        budget.spend(work_per_prime)?;
        let residue = |value: u32| Residue { value, prime };
        let reduce = |whole: &BigUint| residue((whole % prime).iter_u32_digits().sum());
        let lists: Vec<Vec<Residue>> =
            lists.iter().map(|list| list.iter().map(reduce).collect()).collect();
        let chances = |node: usize| &lists[list_of[node]][..];
        let factor = Factor::new(chain, chances, budget)?;
        let inverse = factor.inverse_pivots().iter().fold(residue(1), |all, &each| all * each);
        if inverse.value == 0 {
            // The prime divides a pivot.
            continue;
        }
        let turns = |node| {
            let edges = chain.row(node).zip(chances(node));
            edges.fold(residue(0), |sum, (edge, &p)| sum + p * residue(edge.turns as u32))
        };
        let determinant = inverse.reciprocal();
        let mean = factor.totals(chain, chances, turns)[start];
        let per_modulus = reduce(&modulus).reciprocal();
        for (whole, wanted) in
            [(&mut numerator, mean * determinant), (&mut denominator, determinant)]
        {
            let missing = wanted + residue(prime - reduce(whole).value);
            *whole += &modulus * (missing * per_modulus).value;
        }
        modulus *= prime;
    }
    let common = numerator.gcd(&denominator);
    let lowest = |whole: BigUint| (whole / &common).to_string();
    Ok(Fraction { numerator: lowest(numerator), denominator: lowest(denominator) })
}

/// A whole number modulo a prime under 2³¹. The default, zero, takes its prime from what it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Residue {
    value: u32,
    prime: u32,
}

impl Residue {
    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let prime = self.prime.max(other.prime);
        let value = operation(self.value.into(), other.value.into()) % u64::from(prime.max(1));
        Self { value: value as u32, prime }
    }
}

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, u64::add)
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.combine(other, u64::mul)
    }
}

impl Number for Residue {
    const COST: usize = 8;

    /// Zero has none, and stays zero.
    fn reciprocal(self) -> Self {
        let prime = i64::from(self.prime.max(1));
        let inverse = i64::from(self.value).extended_gcd(&prime).x;
        Self { value: inverse.rem_euclid(prime) as u32, ..self }
    }
}
