//! Draws outcomes by their indices, a whole row of lanes at a time.

use ladders_dice::SeededRng;
use rand_core::Rng;

use super::bits::Bits;
use super::row::{LANES, Row};

/// The most equally likely cases that are drawn from 16 random bits. Most rows need no redraw.
pub(super) const MOST_CASES: usize = 256;

/// The chances of some outcomes, in a form to draw from.
#[derive(Debug)]
pub(super) enum Sampler {
    /// Lemire's multiplication, repeated `depth` times on what each one leaves of the 16 bits.
    Even(Even),
    /// Walker's alias method: each outcome keeps a part of an equal share, and gives another
    /// outcome the rest.
    Uneven(Vec<Share>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Even {
    outcomes: u16,
    depth: u32,
    /// The ways in which so many draws can fall, and the bit patterns that they leave over.
    cases: u16,
    surplus: u16,
}

impl Even {
    fn new(outcomes: usize) -> Self {
        let depth = most_in_a_row(outcomes, MOST_CASES);
        let cases = outcomes.pow(depth) as u16;
        Self { outcomes: outcomes as u16, depth, cases, surplus: cases.wrapping_neg() % cases }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    kept: u64,
    other: u16,
}

impl Sampler {
    /// `chances` sum to 1, and a `u16` can number them.
    pub(super) fn new(chances: &[f64]) -> Self {
        let outcomes = chances.len();
        let is_even = |chance: &f64| (chance - chances[0]).abs() < 1e-13;
        if outcomes <= MOST_CASES && chances.iter().all(is_even) {
            return Self::Even(Even::new(outcomes));
        }
        let mut needs: Vec<f64> = chances.iter().map(|chance| chance * outcomes as f64).collect();
        let (mut rare, mut common): (Vec<_>, Vec<_>) = (0..outcomes).partition(|&i| needs[i] < 1.0);
        let whole = |outcome| Share { kept: 0, other: outcome as u16 };
        let mut shares: Vec<Share> = (0..outcomes).map(whole).collect();
        while let (Some(giver), Some(taker)) = (rare.pop(), common.pop()) {
            let kept = (needs[giver] * 2f64.powi(64)) as u64;
            shares[giver] = Share { kept, other: taker as u16 };
            needs[taker] -= 1.0 - needs[giver];
            if needs[taker] < 1.0 { &mut rare } else { &mut common }.push(taker);
        }
        Self::Uneven(shares)
    }
}

/// How many draws in a row, 7 at most, can fall in no more than `cases` ways.
pub(super) fn most_in_a_row(outcomes: usize, cases: usize) -> u32 {
    (1..=7).take_while(|&draws| outcomes.pow(draws) <= cases).last().unwrap_or(0)
}

/// An endless supply of outcomes.
#[derive(Debug)]
pub(super) struct Draws<'a> {
    sampler: &'a Sampler,
    rng: SeededRng,
    source: Bits,
    bits: Row,
    /// The even draws that `bits` still hold.
    left: u32,
}

impl<'a> Draws<'a> {
    pub(super) fn new(sampler: &'a Sampler, mut rng: SeededRng) -> Self {
        Self { sampler, source: Bits::new(&mut rng), rng, bits: Row::of(0), left: 0 }
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, row: &mut [u16; LANES]) {
        match *self.sampler {
            Sampler::Even(even @ Even { outcomes, depth, .. }) => {
                if self.left == 0 {
                    self.refill(even);
                    self.left = depth;
                }
                self.left -= 1;
                for (outcome, bits) in row.iter_mut().zip(self.bits.iter_mut()) {
                    *outcome = ((u32::from(*bits) * u32::from(outcomes)) >> 16) as u16;
                    *bits = bits.wrapping_mul(outcomes);
                }
            }
            Sampler::Uneven(ref shares) => {
                let mut rng = self.rng.clone();
                for outcome in row {
                    let product = u128::from(rng.next_u64()) * shares.len() as u128;
                    let (own, within) = ((product >> 64) as u16, product as u64);
                    let Share { kept, other } = shares[usize::from(own)];
                    *outcome = std::hint::select_unpredictable(within < kept, own, other);
                }
                self.rng = rng;
            }
        }
    }

    pub(super) fn next_row(&mut self) -> [u16; LANES] {
        let mut row = [0; LANES];
        self.fill(&mut row);
        row
    }

    /// Draws bits that give each of `cases` exactly the same chance.
    #[inline(always)]
    fn refill(&mut self, Even { cases, surplus, .. }: Even) {
        // To draw a whole row again is quicker than to find the lane.
        loop {
            self.source.fill(&mut self.bits);
            let rests = self.bits.iter().map(|bits| bits.wrapping_mul(cases));
            if rests.fold(u16::MAX, u16::min) >= surplus {
                return;
            }
        }
    }

    pub(super) fn one_by_one(mut self) -> impl Iterator<Item = usize> {
        std::iter::repeat_with(move || self.next_row()).flatten().map(usize::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of pairs of one lane's outcomes in successive rows, against what `chances` make likely.
    fn chi_squared(chances: &[f64]) -> f64 {
        let (sampler, outcomes, rows) = (Sampler::new(chances), chances.len(), 2000);
        let mut draws = Draws::new(&sampler, SeededRng::new(1));
        let mut counts = vec![0.0; outcomes * outcomes];
        for _ in 0..rows {
            for (first, second) in draws.next_row().into_iter().zip(draws.next_row()) {
                counts[usize::from(first) * outcomes + usize::from(second)] += 1.0;
            }
        }
        let expected =
            |pair| chances[pair / outcomes] * chances[pair % outcomes] * (rows * LANES) as f64;
        counts
            .iter()
            .enumerate()
            .map(|(pair, n)| (n - expected(pair)).powi(2) / expected(pair))
            .sum()
    }

    #[test]
    fn outcomes_are_independent_and_have_their_chances() {
        // With 35 degrees of freedom, one fair sample in 1,000 is over 66.6.
        for chances in [[1.0 / 6.0; 6], [0.01, 0.4, 0.09, 0.2, 0.25, 0.05]] {
            assert!(chi_squared(&chances) < 66.6, "{chances:?}: {}", chi_squared(&chances));
        }
    }

    #[test]
    fn bits_that_would_favour_a_case_are_redrawn() {
        let even = Even::new(6);
        let sampler = Sampler::Even(even);
        let mut draws = Draws::new(&sampler, SeededRng::new(1));
        let mut seen = vec![false; 1 << 16];
        for _ in 0..10_000 {
            draws.refill(even);
            draws.bits.iter().for_each(|&bits| seen[usize::from(bits)] = true);
        }
        let mut values = vec![0; usize::from(even.cases)];
        (0..seen.len()).filter(|&bits| seen[bits]).for_each(|bits| values[(bits * 216) >> 16] += 1);
        assert_eq!(values, [65_536 / 216; 216]);
    }
}
