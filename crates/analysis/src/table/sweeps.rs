//! Solves a joint chain by Gauss-Seidel sweeps from the goal down.
//!
//! Every chance starts at zero and can only rise towards its true value, and the true ones add up
//! to 1. So what a node's chances lack of 1 bounds the error of each, and of its mean.

use super::Odds;
use crate::chain::Chain;
use crate::error::Result;
use crate::limits::Budget;

const TOLERANCE: f64 = 1e-12;

/// For each node: each seat's chance, counted from the mover, the chance that nobody finishes,
/// and the mean turns.
pub(super) struct Values {
    seats: usize,
    lanes: Vec<f64>,
    is_certain: Vec<bool>,
}

impl Values {
    pub(super) fn solve(chain: &Chain, seats: usize, budget: &mut Budget) -> Result<Self> {
        let lanes = match seats {
            2 => converge::<4>(chain, budget),
            3 => converge::<5>(chain, budget),
            4 => converge::<6>(chain, budget),
            5 => converge::<7>(chain, budget),
            6 => converge::<8>(chain, budget),
            7 => converge::<9>(chain, budget),
            8 => converge::<10>(chain, budget),
            _ => Err(budget.exceeded()),
        }?;
        Ok(Self { seats, lanes, is_certain: chain.certain_to_finish() })
    }

    pub(super) fn odds(&self, node: usize, mover: usize) -> Odds {
        let (win, rest) = self.lanes[node * (self.seats + 2)..].split_at(self.seats);
        let mut win = win.to_vec();
        win.rotate_right(mover);
        Odds::exact(win, rest[0], self.is_certain[node].then_some(rest[1]))
    }
}

fn converge<const LANES: usize>(chain: &Chain, budget: &mut Budget) -> Result<Vec<f64>> {
    let seats = LANES - 2;
    let mut values = vec![[0.0; LANES]; chain.goal() + 1];
    values[chain.goal()][0] = 1.0;
    values[chain.live()..chain.goal()].iter_mut().for_each(|lanes| lanes[seats] = 1.0);
    let work = 2 * chain.live() * chain.chances().len() + 50;
    let mut before = 1.0;
    loop {
        budget.spend(work)?;
        let mut least: f64 = 1.0;
        for node in (0..chain.live()).rev() {
            let lanes = one_roll_ahead(chain, &values, node);
            let known: f64 = lanes[..=seats].iter().sum();
            least = if known < least { known } else { least };
            values[node] = lanes;
        }
        let lacking = 1.0 - least;
        // In a long game, rounding keeps the sum a little short.
        if lacking < TOLERANCE || (lacking < 100.0 * TOLERANCE && lacking >= before) {
            return Ok(values.into_flattened());
        }
        before = lacking;
    }
}

#[inline]
fn one_roll_ahead<const LANES: usize>(
    chain: &Chain,
    values: &[[f64; LANES]],
    node: usize,
) -> [f64; LANES] {
    let seats = LANES - 2;
    // Most rolls pass the turn to the next seat, so those are summed first and turned once.
    let (mut passed, mut sum) = ([0.0; LANES], [0.0; LANES]);
    for (edge, chance) in chain.row(node).iter().zip(chain.chances()) {
        let mut next = values[edge.target()];
        next[seats + 1] += edge.turns() as f64;
        if edge.shift() == 1 {
            (0..LANES).for_each(|lane| passed[lane] += chance * next[lane]);
        } else {
            let next = if edge.shift() == 0 { next } else { turned(next, edge.shift()) };
            (0..LANES).for_each(|lane| sum[lane] += chance * next[lane]);
        }
    }
    let passed = turned(passed, 1);
    std::array::from_fn(|lane| sum[lane] + passed[lane])
}

/// The lanes of a node whose mover sits `shift` seats further on.
#[inline]
fn turned<const LANES: usize>(lanes: [f64; LANES], shift: usize) -> [f64; LANES] {
    let seats = LANES - 2;
    std::array::from_fn(|lane| {
        lanes[if lane < seats { (lane + seats - shift) % seats } else { lane }]
    })
}
