//! The mean as an exact fraction.
//!
//! By Cramer's rule it is a ratio of two whole determinants. Each is found modulo many primes, by
//! the elimination that also serves floats, and put together by the Chinese remainder theorem.
//! That needs one greatest common divisor in all, where fractions need several for each entry.

use std::fmt;
use std::ops::{Add, Mul};

use ladders_dice::internal::Outcomes;
use ladders_rules::internal::Explore;
use ladders_rules::{Rules, Variant};
use num_bigint::BigUint;
use num_integer::Integer;
use serde::{Serialize, Serializer};

use super::elimination::{Factor, Number};
use crate::chain::Chain;
use crate::error::Result;
use crate::limits::{Budget, Limits};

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

/// The mean turns from `start`, on a chain of `variant` with no stranded node.
pub(crate) fn exact_mean<R: Rules>(
    variant: &Variant<R>,
    chain: &Chain,
    start: usize,
    limits: Limits,
) -> Result<Fraction> {
    let outcomes = variant.dice().weighed_outcomes(variant.detail(), Decimal::from)?;
    let least = outcomes.iter().map(|(_, weight)| weight.exponent).min().unwrap_or(0);
    let weights: Vec<BigUint> = outcomes.iter().map(|(_, weight)| weight.in_units(least)).collect();
    solve(chain, &weights, start, &mut limits.budget())
}

fn solve(
    chain: &Chain,
    weights: &[BigUint],
    start: usize,
    budget: &mut Budget,
) -> Result<Fraction> {
    // The determinant is at most the product of the diagonal, and the numerator 2n times that.
    let bits = weights.iter().sum::<BigUint>().bits() * chain.live() as u64 + 32;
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
        let chances: Vec<Residue> = weights.iter().map(reduce).collect();
        let factor = Factor::new(chain, |_| &chances, budget)?;
        let inverse = factor.inverse_pivots().iter().fold(residue(1), |all, &each| all * each);
        if inverse.value == 0 {
            // The prime divides a pivot.
            continue;
        }
        let turns = |node| {
            let edges = chain.row(node).zip(&chances);
            edges.fold(residue(0), |sum, (edge, &p)| sum + p * residue(edge.turns as u32))
        };
        let determinant = inverse.reciprocal();
        let mean = factor.totals(chain, |_| &chances, turns)[start];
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
