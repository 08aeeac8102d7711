//! Solves chains whose jumps are too long for elimination.
//!
//! Given the values on the *tails*, the nodes that some roll leads down to, one sweep gives all
//! the others. So GMRES works on the tails alone, and the whole chain's residual checks it.

use super::gmres::{add_scaled, fixed_point};
use crate::chain::Chain;
use crate::error::Result;
use crate::limits::Budget;

/// The bound on the relative error that every result is checked against.
const CHECKED_ERROR: f64 = 1e-9;

#[derive(Debug)]
pub(super) struct Tails {
    pub(super) nodes: Vec<usize>,
    /// The entries that elimination would keep instead.
    pub(super) fill: usize,
}

impl Tails {
    /// As [`Factor::totals`](super::Factor::totals). A total is wrong by at most the largest
    /// residual times the mean rolls from its node, which `most_rolls` bounds. Without it, the
    /// rewards must all be 1, and the totals are those means.
    pub(super) fn totals(
        &self,
        chain: &Chain,
        rewards: &[f64],
        most_rolls: Option<f64>,
        budget: &mut Budget,
    ) -> Result<Vec<f64>> {
        let sweep = |values: &mut [f64], rewards: Option<&[f64]>| {
            for node in (0..chain.live()).rev() {
                // Not `mean_over`: it multiplies in pairs, which delays the value just written.
                let edges = chain.row(node).rev();
                let sum = edges.fold(0.0, |sum, edge| sum + edge.chance * values[edge.target]);
                values[node] = rewards.map_or(sum, |rewards| sum + rewards[node]);
            }
            self.gather(values)
        };
        let check = |totals: &[f64]| {
            let residual = chain.on_live_nodes(|node| {
                rewards[node] + chain.mean_over(node, |edge| totals[edge.target] - totals[node])
            });
            let scale = most_rolls.map_or(1.0, |rolls| largest(totals) / rolls);
            (largest(&residual) / scale.max(f64::MIN_POSITIVE), residual)
        };
        self.refine(chain, rewards, sweep, check, budget)
    }

    /// The expected rolls from each live node, for a pawn that begins on `start`.
    pub(super) fn visits(
        &self,
        chain: &Chain,
        start: usize,
        budget: &mut Budget,
    ) -> Result<Vec<f64>> {
        let sources = chain.on_live_nodes(|node| f64::from(node == start));
        let send = |node: usize, mass: f64, arrivals: &mut [f64]| {
            chain.row(node).for_each(|edge| arrivals[edge.target] += mass * edge.chance);
        };
        let sweep = |values: &mut [f64], sources: Option<&[f64]>| {
            let mut arrivals = sources.map_or_else(|| vec![0.0; values.len()], <[f64]>::to_vec);
            self.nodes.iter().for_each(|&tail| arrivals[tail] += values[tail]);
            for (node, value) in values[..chain.live()].iter_mut().enumerate() {
                *value = std::mem::take(&mut arrivals[node]);
                send(node, *value, &mut arrivals);
            }
            // What has arrived behind the sweep has come down to a tail.
            self.gather(&arrivals)
        };
        // The residual is the share of a pawn that is unaccounted for.
        let check = |visits: &[f64]| {
            let mut residual = chain.on_live_nodes(|node| sources[node] - visits[node]);
            (0..chain.live()).for_each(|node| send(node, visits[node], &mut residual));
            residual[chain.live()..].fill(0.0);
            (residual.iter().map(|mass| mass.abs()).sum(), residual)
        };
        self.refine(chain, &sources, sweep, check, budget)
    }

    /// Solves for the residual, over and over, until `check` finds the error small.
    ///
    /// `sweep` reads the tails' values and a right-hand side, writes all values, and returns what
    /// they imply for the tails.
    fn refine(
        &self,
        chain: &Chain,
        right_side: &[f64],
        sweep: impl Fn(&mut [f64], Option<&[f64]>) -> Vec<f64>,
        check: impl Fn(&[f64]) -> (f64, Vec<f64>),
        budget: &mut Budget,
    ) -> Result<Vec<f64>> {
        let mut solution = vec![0.0; right_side.len()];
        let mut residual = right_side.to_vec();
        let mut earlier_errors = [f64::INFINITY; 2];
        loop {
            let mut values = vec![0.0; right_side.len()];
            let constant = sweep(&mut values, Some(&residual));
            let apply = |tails: &[f64], budget: &mut Budget| {
                self.place(tails, &mut values);
                budget.spend(2 * chain.edge_count()).map(|()| sweep(&mut values, None))
            };
            // A second cycle need only gain the digits that the first one missed.
            let tolerance = (CHECKED_ERROR / 1000.0 / earlier_errors[1]).max(1e-12);
            self.place(&fixed_point(&constant, tolerance, apply, budget)?, &mut values);
            sweep(&mut values, Some(&residual));
            add_scaled(&mut solution, 1.0, &values);
            let error;
            (error, residual) = check(&solution);
            if error < CHECKED_ERROR {
                return Ok(solution);
            }
            if !error.is_finite() || error > earlier_errors[0] / 2.0 {
                return Err(budget.exceeded());
            }
            earlier_errors = [earlier_errors[1], error];
        }
    }

    fn gather(&self, values: &[f64]) -> Vec<f64> {
        self.nodes.iter().map(|&tail| values[tail]).collect()
    }

    fn place(&self, tails: &[f64], values: &mut [f64]) {
        self.nodes.iter().zip(tails).for_each(|(&tail, &value)| values[tail] = value);
    }
}

/// The largest magnitude, or infinity if any value is not a number.
pub(crate) fn largest(values: &[f64]) -> f64 {
    let magnitude = |value: &f64| if value.is_nan() { f64::INFINITY } else { value.abs() };
    values.iter().map(magnitude).fold(0.0, f64::max)
}
