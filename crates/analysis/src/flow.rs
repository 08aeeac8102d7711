//! Follows the chances of a lone pawn's whereabouts, turn by turn.

use crate::chain::Chain;
use crate::error::Result;
use crate::limits::Budget;
use crate::solve::{Factor, Solver};

/// Smaller chances are dropped, because arithmetic near underflow is slow.
const NEGLIGIBLE: f64 = 1e-280;

/// Plays whole turns on a chain.
pub(crate) struct TurnPlayer<'a> {
    solver: &'a Solver,
    finish: &'a [f64],
    /// Extra rolls can go round in circles, so a turn is solved, not unrolled.
    extra_rolls: Option<(Chain, Factor<f64>)>,
    work_per_turn: usize,
}

/// Where one pawn may be between two of its turns.
pub(crate) struct Flow {
    ready: Vec<f64>,
    /// For each node, the chance of being there once this many turns have ended.
    ahead: Vec<[f64; 3]>,
    /// The chance of finishing on a turn that has yet to be played.
    pub(crate) tail: f64,
}

impl<'a> TurnPlayer<'a> {
    pub(crate) fn new(solver: &'a Solver, budget: &mut Budget) -> Result<Self> {
        let chain = solver.chain();
        let mut work_per_turn = 50 + chain.edge_count() + 4 * chain.goal();
        let mut extra_rolls = None;
        if chain.any_turns(|turns| turns == 0) {
            let within = chain.within_a_turn();
            let factor = Factor::new(&within, |node| chain.chances(node), budget)?;
            work_per_turn = 2 * (work_per_turn + factor.entries());
            extra_rolls = Some((within, factor));
        }
        Ok(Self { solver, finish: solver.finish()?, extra_rolls, work_per_turn })
    }

    /// A low estimate of the work of following a pawn from `start` until it has all but finished.
    pub(crate) fn work_from(&self, start: usize) -> Result<f64> {
        let (mean, sd) = (self.solver.turns()?[start], self.solver.sd(start)?);
        // A chance of 1e-12 lies 7 deviations out on a bell curve, and 27 on a geometric one.
        let deviations = 7.0 + 20.0 * (sd / mean).min(1.0);
        Ok((mean + 0.7 * deviations * sd) * self.work_per_turn as f64)
    }

    pub(crate) fn begin(&self, start: usize, owes_turn: bool, budget: &mut Budget) -> Result<Flow> {
        let nodes = self.solver.chain().goal() + 1;
        budget.spend(nodes * Budget::STEP)?;
        let mut flow = Flow {
            ready: vec![0.0; nodes],
            ahead: vec![[0.0; 3]; nodes],
            tail: self.finish[start],
        };
        *if owes_turn { &mut flow.ahead[start][1] } else { &mut flow.ready[start] } = 1.0;
        Ok(flow)
    }

    /// Plays one turn, and returns the chance of finishing on it.
    pub(crate) fn play(&self, flow: &mut Flow, budget: &mut Budget) -> Result<f64> {
        budget.spend(self.work_per_turn)?;
        let (chain, Flow { ready, ahead, tail }) = (self.solver.chain(), flow);
        if let Some((within, factor)) = &self.extra_rolls {
            factor.spread(within, ready);
        }
        for (node, &mass) in ready[..chain.live()].iter().enumerate() {
            if mass > NEGLIGIBLE {
                for edge in chain.row(node) {
                    ahead[edge.target][edge.turns] += mass * edge.chance;
                }
            }
        }
        let mut left = 0.0;
        for ((ready, ahead), finish) in ready.iter_mut().zip(&mut *ahead).zip(self.finish) {
            let [_, next, skipping] = *ahead;
            (*ready, *ahead) = (next, [0.0, skipping, 0.0]);
            left += (next + skipping) * finish;
        }
        *tail = left;
        Ok(ready[chain.goal()])
    }
}
