//! Follows the chances of the whereabouts on a chain, turn by turn.

use std::mem::take;

use crate::chain::Chain;
use crate::error::Result;
use crate::limits::Budget;
use crate::solve::Factor;

/// Smaller chances are dropped, because arithmetic near underflow is slow.
const NEGLIGIBLE: f64 = 1e-280;

/// Extra rolls that are not solved are played until they have no more than this chance.
const LAST_EXTRA_ROLL: f64 = 1e-20;

/// Plays whole turns on a chain.
pub(crate) struct TurnPlayer<'a> {
    chain: &'a Chain,
    finish: &'a [f64],
    has_extra_rolls: bool,
    /// Extra rolls can go round in circles, so a turn is solved where that is quick.
    turn: Option<(Chain, Factor<f64>)>,
    pub(crate) work_per_turn: usize,
}

/// Where a pawn, or a whole table, may be between two turns.
pub(crate) struct Flow {
    /// A slot for this turn and each one that may be lost after it, used round and round. A slot
    /// has the chance of rolling from each node on that turn.
    slots: Vec<f64>,
    /// For each slot after the next, the chance of finishing by way of it.
    hopes: Vec<f64>,
    now: usize,
    /// The chance of finishing on a turn that has yet to be played.
    pub(crate) tail: f64,
}

impl<'a> TurnPlayer<'a> {
    /// `finish` has the chance of finishing from each node.
    pub(crate) fn new(chain: &'a Chain, finish: &'a [f64], budget: &mut Budget) -> Result<Self> {
        let mut work_per_turn = 50 + chain.edge_count() + 4 * chain.goal();
        let has_extra_rolls = chain.kinds_of_turns().any(|turns| turns == 0);
        let mut turn = None;
        if has_extra_rolls {
            let within = chain.within_a_turn();
            let factor = budget.lend(|left| {
                let quick = left.at_most(10_000_000 + 500 * chain.edge_count() as u64);
                Factor::new(&within, |node| chain.chances(node), &mut quick.budget())
                    .map_or_else(|error| error.unless_cancelled(None), |factor| Ok(Some(factor)))
            })?;
            if let Some(factor) = factor {
                work_per_turn = 2 * (work_per_turn + factor.entries());
                turn = Some((within, factor));
            }
        }
        Ok(Self { chain, finish, has_extra_rolls, turn, work_per_turn })
    }

    pub(crate) fn begin(&self, start: usize, owed: usize, budget: &mut Budget) -> Result<Flow> {
        let nodes = self.chain.goal() + 1;
        let depth = self.chain.kinds_of_turns().fold(owed.max(1), usize::max) + 1;
        budget.spend(nodes * (depth + 2) * Budget::STEP / 4)?;
        let (slots, hopes) = (vec![0.0; depth * nodes], vec![0.0; depth]);
        let mut flow = Flow { slots, hopes, now: 0, tail: self.finish[start] };
        (flow.slots[owed * nodes + start], flow.hopes[owed]) = (1.0, flow.tail);
        flow.hopes[0] = 0.0;
        Ok(flow)
    }

    /// Plays one turn, and returns the chance of finishing on it.
    pub(crate) fn play(&self, flow: &mut Flow, budget: &mut Budget) -> Result<f64> {
        let (chain, Flow { slots, hopes, now, tail }) = (self.chain, flow);
        let (nodes, depth, this) = (chain.goal() + 1, hopes.len(), *now);
        let slot = |turns| if this + turns < depth { this + turns } else { this + turns - depth };
        let ready = this * nodes..(this + 1) * nodes;
        if let Some((within, factor)) = &self.turn {
            factor.spread(within, &mut slots[ready.clone()]);
        }
        loop {
            budget.spend(self.work_per_turn)?;
            for node in 0..chain.live() {
                let mass = take(&mut slots[ready.start + node]);
                if mass <= NEGLIGIBLE {
                    continue;
                }
                for edge in chain.row(node).filter(|edge| edge.turns > 0 || self.turn.is_none()) {
                    slots[slot(edge.turns) * nodes + edge.target] += mass * edge.chance;
                    if edge.turns > 1 {
                        hopes[slot(edge.turns)] += mass * edge.chance * self.finish[edge.target];
                    }
                }
            }
            let still_rolling = || slots[ready.clone()][..chain.live()].iter().sum::<f64>();
            if !self.has_extra_rolls || still_rolling() <= LAST_EXTRA_ROLL * *tail {
                break;
            }
        }
        slots[ready].fill(0.0);
        *now = slot(1);
        hopes[*now] = 0.0;
        let next = &slots[*now * nodes..][..nodes];
        let soon: f64 = next.iter().zip(self.finish).map(|(mass, finish)| mass * finish).sum();
        *tail = soon + hopes.iter().sum::<f64>();
        Ok(next[chain.goal()])
    }
}
