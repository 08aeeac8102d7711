//! The linear equations of a lone pawn's chain.

mod elimination;
mod fraction;
mod gmres;
mod iteration;
mod weights;

use std::sync::{Arc, OnceLock};

use elimination::ENTRY_COST;
pub(crate) use elimination::Factor;
pub use fraction::Fraction;
pub(crate) use fraction::exact_mean;
use iteration::{Tails, largest};

use crate::Distribution;
use crate::chain::{Chain, Edge};
use crate::error::{AnalysisError, Result};
use crate::limits::Limits;

/// Expected values for every node of a chain, each worked out when it is first asked for. They
/// count until the pawn finishes or is stranded.
#[derive(Debug)]
pub(crate) struct Solver {
    chain: Arc<Chain>,
    limits: Limits,
    each_roll_is_a_turn: bool,
    /// Present if iteration promises to be quicker than elimination.
    tails: Option<Tails>,
    factor: OnceLock<Result<Factor<f64>>>,
    rolls: Cached,
    turns: Cached,
    finish: Cached,
}

type Cached = OnceLock<Result<Vec<f64>>>;

/// A figure that was cancelled is not kept, so that it can be asked for again.
fn cached<T>(cell: &OnceLock<Result<T>>, solve: impl FnOnce() -> Result<T>) -> Result<&T> {
    let outcome = match cell.get() {
        Some(outcome) => outcome,
        None => match solve() {
            Err(AnalysisError::Cancelled) => return Err(AnalysisError::Cancelled),
            outcome => cell.get_or_init(|| outcome),
        },
    };
    outcome.as_ref().map_err(Clone::clone)
}

impl Solver {
    pub(crate) fn new(chain: &Arc<Chain>, limits: Limits) -> Self {
        Self {
            chain: Arc::clone(chain),
            limits,
            each_roll_is_a_turn: chain.kinds_of_turns().all(|turns| turns == 1),
            tails: tails_if_far(chain, limits),
            factor: OnceLock::new(),
            rolls: OnceLock::new(),
            turns: OnceLock::new(),
            finish: OnceLock::new(),
        }
    }

    pub(crate) fn chain(&self) -> &Chain {
        &self.chain
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    pub(crate) fn rolls(&self) -> Result<&Vec<f64>> {
        cached(&self.rolls, || self.solve(|_| 1.0, None))
    }

    pub(crate) fn turns(&self) -> Result<&Vec<f64>> {
        if self.each_roll_is_a_turn {
            return self.rolls();
        }
        let turns = |node| self.chain.mean_over(node, |edge| edge.turns as f64);
        cached(&self.turns, || self.totals(turns))
    }

    /// The mean turns of the games that finish, and 0 where none do.
    pub(crate) fn turns_if_finished(&self) -> Result<Vec<f64>> {
        let (chain, finish) = (self.chain(), self.finish()?);
        let hope = |edge: Edge| if edge.target == chain.goal() { 1.0 } else { finish[edge.target] };
        let sums =
            self.totals(|node| chain.mean_over(node, |edge| edge.turns as f64 * hope(edge)))?;
        Ok(chain.on_live_nodes(|node| sums[node] / finish[node].max(f64::MIN_POSITIVE)))
    }

    /// A low estimate of the turns until a pawn on `start` has all but finished.
    pub(crate) fn turns_to_follow(&self, start: usize) -> Result<f64> {
        let (mean, sd) = (self.turns()?[start], self.sd(start)?);
        // A chance of 1e-12 lies 7 deviations out on a bell curve, and 27 on a geometric one.
        let deviations = 7.0 + 20.0 * (sd / mean).min(1.0);
        Ok(mean + 0.7 * deviations * sd)
    }

    pub(crate) fn distribution(&self, start: usize) -> Result<Distribution> {
        let turns = self.turns_to_follow(start)?;
        Distribution::follow(&self.chain, self.finish()?, start, turns, self.limits)
    }

    /// Whether there are no extra rolls and no skipped turns.
    pub(crate) fn each_roll_is_a_turn(&self) -> bool {
        self.each_roll_is_a_turn
    }

    /// The chance of finishing.
    pub(crate) fn finish(&self) -> Result<&Vec<f64>> {
        cached(&self.finish, || {
            let chain = self.chain();
            if !chain.has_stranded_nodes() {
                return Ok(chain.on_live_nodes(|_| 1.0));
            }
            let solved = self.chance_of(|edge| edge.target == chain.goal())?;
            let certain = chain.certain_to_finish();
            Ok(chain.on_live_nodes(|node| if certain[node] { 1.0 } else { solved[node] }))
        })
    }

    /// The chance of being stranded. Taking it from 1 would lose a small one.
    pub(crate) fn stranding(&self) -> Result<Vec<f64>> {
        let chain = self.chain();
        if !chain.has_stranded_nodes() {
            return Ok(chain.on_live_nodes(|_| 0.0));
        }
        let mut chances = self.chance_of(|edge| chain.is_stranded(edge.target))?;
        chances[chain.live()..chain.goal()].fill(1.0);
        Ok(chances)
    }

    fn chance_of(&self, happens: impl Fn(Edge) -> bool) -> Result<Vec<f64>> {
        let mut chances =
            self.totals(|node| self.chain.mean_over(node, |edge| f64::from(happens(edge))))?;
        chances.iter_mut().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
        Ok(chances)
    }

    /// The standard deviation of the turns from `start`.
    pub(crate) fn sd(&self, start: usize) -> Result<f64> {
        let (chain, means) = (self.chain(), self.turns()?);
        let mean = means[start];
        if mean < 1e12 {
            // Each roll adds the variance of what it does to the expected length.
            let surprise = |node: usize, edge: Edge| {
                (edge.turns as f64 + (means[edge.target] - means[node])).powi(2)
            };
            let variances = self.totals(|node| chain.mean_over(node, |e| surprise(node, e)))?;
            return Ok(variances[start].max(0.0).sqrt());
        }
        // Such means differ by less than their rounding, so take the mean square, scaled to fit.
        let square = |edge: Edge| {
            let turns = edge.turns as f64 / mean;
            turns * (turns + 2.0 * (means[edge.target] / mean))
        };
        let squares = self.totals(|node| chain.mean_over(node, square))?;
        Ok(mean * (squares[start] - 1.0).max(0.0).sqrt())
    }

    /// The expected rolls from each live node, for a pawn that begins on `start`.
    pub(crate) fn visits(&self, start: usize) -> Result<Vec<f64>> {
        self.iterate_or_eliminate(
            |tails| tails.visits(&self.chain, start, &mut self.limits.budget()),
            |factor| {
                let mut visits = self.chain.on_live_nodes(|node| f64::from(node == start));
                factor.spread(&self.chain, &mut visits);
                visits
            },
        )
    }

    /// The most rolls that are expected from any node.
    pub(crate) fn most_rolls(&self) -> Result<f64> {
        Ok(largest(self.rolls()?))
    }

    fn totals(&self, reward: impl Fn(usize) -> f64) -> Result<Vec<f64>> {
        self.solve(reward, self.tails.as_ref().map(|_| self.most_rolls()).transpose()?)
    }

    fn solve(&self, reward: impl Fn(usize) -> f64, most_rolls: Option<f64>) -> Result<Vec<f64>> {
        let chain = self.chain();
        self.iterate_or_eliminate(
            |tails| {
                let rewards = chain.on_live_nodes(&reward);
                tails.totals(chain, &rewards, most_rolls, &mut self.limits.budget())
            },
            |factor| factor.totals(chain, |node| chain.chances(node), &reward),
        )
    }

    /// Iteration cannot vouch for the digits of a very long game, so elimination stands behind it.
    fn iterate_or_eliminate(
        &self,
        iterate: impl FnOnce(&Tails) -> Result<Vec<f64>>,
        eliminate: impl FnOnce(&Factor<f64>) -> Vec<f64>,
    ) -> Result<Vec<f64>> {
        let has_factor = matches!(self.factor.get(), Some(Ok(_)));
        if let Some(Ok(values)) = self.tails.as_ref().filter(|_| !has_factor).map(iterate) {
            return Ok(values);
        }
        let factor = cached(&self.factor, || {
            let (mut budget, fill) = (self.limits.budget(), self.tails.as_ref().map(|t| t.fill));
            budget.foresee((fill.unwrap_or(0) * ENTRY_COST) as f64)?;
            Factor::new(&self.chain, |node| self.chain.chances(node), &mut budget)
        });
        let values = eliminate(factor?);
        let fit = values.iter().fold(true, |all, &value| all & (value < 1e300));
        if fit { Ok(values) } else { Err(AnalysisError::TooLong) }
    }
}

/// The nodes that rolls lead down to, if they lie so far down that elimination would fill in.
fn tails_if_far(chain: &Chain, limits: Limits) -> Option<Tails> {
    // Elimination keeps more digits, so it is used wherever it is linear or quick.
    let affordable = (40 * chain.live()).max((limits.work() / 1000).min(1_000_000) as usize);
    if chain.live().pow(2) <= affordable {
        return None;
    }
    // A tail has an entry in each row from itself up to its highest source.
    let mut is_tail = vec![false; chain.live()];
    let mut fill = 0;
    for node in (0..chain.live()).rev() {
        for edge in chain.row(node).filter(|edge| edge.target <= node) {
            if !std::mem::replace(&mut is_tail[edge.target], true) {
                fill += node - edge.target;
            }
        }
    }
    let nodes = (0..chain.live()).filter(|&node| is_tail[node]);
    (fill > affordable).then(|| Tails { nodes: nodes.collect(), fill })
}
