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
pub(super) struct Tails(pub(super) Vec<usize>);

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
                let sum = chain.mean_over(node, |edge| values[edge.target()]);
                values[node] = rewards.map_or(sum, |rewards| sum + rewards[node]);
            }
        };
        let check = |totals: &[f64]| {
            let residual = chain.on_live_nodes(|node| {
                rewards[node] + chain.mean_over(node, |edge| totals[edge.target()] - totals[node])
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
            let edges = chain.row(node).iter().zip(chain.chances());
            edges.for_each(|(edge, chance)| arrivals[edge.target()] += mass * chance);
        };
        let sweep = |values: &mut [f64], sources: Option<&[f64]>| {
            let mut arrivals = sources.map_or_else(|| vec![0.0; values.len()], <[f64]>::to_vec);
            for &tail in &self.0 {
                arrivals[tail] += values[tail];
            }
            for (node, value) in values[..chain.live()].iter_mut().enumerate() {
                *value = std::mem::take(&mut arrivals[node]);
                send(node, *value, &mut arrivals);
            }
            // What has arrived behind the sweep has come down to a tail.
            arrivals
        };
        let mut values = vec![0.0; sources.len()];
        let mut visits = values.clone();
        let (mut residual, mut progress) = (sources.clone(), Progress::default());
        loop {
            self.place(&[], &mut values);
            let constant = self.gather(&sweep(&mut values, Some(&residual)));
            let apply = |tails: &[f64], budget: &mut Budget| {
                self.place(tails, &mut values);
                budget
                    .spend(2 * chain.edges().len())
                    .map(|()| self.gather(&sweep(&mut values, None)))
            };
            self.place(&fixed_point(&constant, apply, budget)?, &mut values);
            sweep(&mut values, Some(&residual));
            add_scaled(&mut visits, 1.0, &values);

            residual.clone_from(&sources);
            add_scaled(&mut residual, -1.0, &visits);
            (0..chain.live()).for_each(|node| send(node, visits[node], &mut residual));
            residual[chain.live()..].fill(0.0);
            // The residual is the share of a pawn that is unaccounted for.
            if progress.is_done(residual.iter().map(|mass| mass.abs()).sum(), budget)? {
                return Ok(visits);
            }
        }
    }

    fn refine(
        &self,
        chain: &Chain,
        rewards: &[f64],
        sweep: impl Fn(&mut [f64], Option<&[f64]>),
        check: impl Fn(&[f64]) -> (f64, Vec<f64>),
        budget: &mut Budget,
    ) -> Result<Vec<f64>> {
        let mut values = vec![0.0; rewards.len()];
        let mut totals = values.clone();
        let (mut residual, mut progress) = (rewards.to_vec(), Progress::default());
        loop {
            self.place(&[], &mut values);
            sweep(&mut values, Some(&residual));
            let constant = self.gather(&values);
            let apply = |tails: &[f64], budget: &mut Budget| {
                self.place(tails, &mut values);
                sweep(&mut values, None);
                budget.spend(chain.edges().len()).map(|()| self.gather(&values))
            };
            self.place(&fixed_point(&constant, apply, budget)?, &mut values);
            sweep(&mut values, Some(&residual));
            add_scaled(&mut totals, 1.0, &values);
            let error;
            (error, residual) = check(&totals);
            if progress.is_done(error, budget)? {
                return Ok(totals);
            }
        }
    }

    fn gather(&self, values: &[f64]) -> Vec<f64> {
        self.0.iter().map(|&tail| values[tail]).collect()
    }

    /// Writes `tails` into `values`; with none, zeros.
    fn place(&self, tails: &[f64], values: &mut [f64]) {
        let padded = tails.iter().chain(std::iter::repeat(&0.0));
        self.0.iter().zip(padded).for_each(|(&tail, &value)| values[tail] = value);
    }
}

/// Gives up on a solve whose error has stopped falling.
#[derive(Default)]
struct Progress {
    errors: Vec<f64>,
}

impl Progress {
    fn is_done(&mut self, error: f64, budget: &Budget) -> Result<bool> {
        let has_stalled = self.errors.iter().nth_back(1).is_some_and(|&old| error > old / 2.0);
        self.errors.push(error);
        match error {
            ..CHECKED_ERROR => Ok(true),
            _ if has_stalled || !error.is_finite() => Err(budget.exceeded()),
            _ => Ok(false),
        }
    }
}

/// The largest magnitude, or infinity if any value is not a number.
pub(crate) fn largest(values: &[f64]) -> f64 {
    let magnitude = |value: &f64| if value.is_nan() { f64::INFINITY } else { value.abs() };
    values.iter().map(magnitude).fold(0.0, f64::max)
}
