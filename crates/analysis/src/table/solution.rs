//! A joint chain with its odds.

use std::sync::Arc;

use super::Odds;
use super::sweeps::sweep;
use crate::Distribution;
use crate::chain::{Chain, Rows};
use crate::error::{AnalysisError, Result};
use crate::limits::{Budget, Limits};
use crate::solve::Solver;

/// Sweeps that have not settled after so many are unlikely to, and rounding has begun to add up.
const USUAL_SWEEPS: usize = 1000;

/// For each node, a lane for each seat's chance and one more: the mean turns if the game is
/// certain to end from there, and otherwise the chance that nobody finishes.
///
/// Most rolls pass the turn on, so seats are counted from the one *before* the node's mover. A
/// node can then add up the lanes of its targets as they are.
pub(crate) struct Solution {
    chain: Arc<Chain>,
    /// The chain's node for each state.
    numbers: Vec<u32>,
    seats: usize,
    lanes: Vec<f64>,
    is_certain: Vec<bool>,
}

impl Solution {
    pub(crate) fn new(
        (chain, numbers): (Chain, Vec<u32>),
        seats: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (is_certain, chain) = (chain.certain_to_finish(), Arc::new(chain));
        let lanes = match sweep(&chain, seats, &is_certain, USUAL_SWEEPS, budget)? {
            Some(lanes) => lanes,
            None => match budget.lend(|left| solve_directly(&chain, seats, &is_certain, left)) {
                Err(error) if error.is_limit() => {
                    let lanes = sweep(&chain, seats, &is_certain, usize::MAX, budget)?;
                    lanes.ok_or_else(|| budget.exceeded())?
                }
                lanes => lanes?,
            },
        };
        Ok(Self { chain, numbers, seats, lanes, is_certain })
    }

    /// Keeps only these `states`, and numbers them afresh.
    pub(crate) fn of_roots(self, states: &[u32]) -> Self {
        Self { numbers: states.iter().map(|&state| self.numbers[state as usize]).collect(), ..self }
    }

    fn lanes(&self, node: usize) -> (&[f64], f64) {
        let (win, rest) = self.lanes[node * (self.seats + 1)..].split_at(self.seats);
        (win, rest[0])
    }

    pub(crate) fn odds(&self, state: usize, mover: usize) -> Odds {
        let node = self.numbers[state] as usize;
        let (win, rest) = self.lanes(node);
        let mut win = win.to_vec();
        win.rotate_right((mover + self.seats - 1) % self.seats);
        match self.is_certain[node] {
            true => Odds::exact(win, 0.0, Some(rest)),
            false => Odds::exact(win, rest, None),
        }
    }

    pub(super) fn lengths(&self, state: usize, limits: Limits) -> Result<Distribution> {
        let start = self.numbers[state] as usize;
        let finish = self.chain.on_live_nodes(|node| self.lanes(node).0.iter().sum());
        let mean = self.odds(state, 0).mean_turns().unwrap_or(0.0);
        Distribution::follow(&self.chain, &finish, start, 2.0 * mean, limits)
    }
}

/// The lanes by the lone pawn's solver, whose elimination is not slowed by rare rolls. It takes a
/// copy of the chain for each seat that may be rolling, and half of the `limits`.
fn solve_directly(
    chain: &Arc<Chain>,
    seats: usize,
    is_certain: &[bool],
    limits: Limits,
) -> Result<Vec<f64>> {
    let (limits, goal) = (limits.with_work(limits.work() / 6), chain.goal());
    limits.budget().spend(seats * chain.edge_count() * Budget::STEP)?;
    if goal * seats > limits.states() as usize {
        return Err(AnalysisError::TooManyStates { limit: limits.states() });
    }
    let mut copies = Rows::with_capacity(seats * chain.edge_count());
    for (node, mover) in (0..goal).flat_map(|node| (0..seats).map(move |mover| (node, mover))) {
        for edge in chain.row(node) {
            let target = edge.target * seats + (mover + edge.shift) % seats;
            // These turns count the wins of the first seat.
            let wins = usize::from(edge.target == goal && mover == 0);
            copies.push(target.min(goal * seats) as u32, wins, 0)?;
        }
        copies.close_row(chain.chances(node))?;
    }
    let (copies, numbers) = Chain::sorted(copies, |_| 0);
    let (copies, whole) = (Solver::new(&copies.into(), limits), Solver::new(chain, limits));
    let (wins, stranding) = (copies.turns()?, whole.stranding()?);
    let turns = is_certain.contains(&true).then(|| whole.turns()).transpose()?;
    let mut lanes = Vec::with_capacity((goal + 1) * (seats + 1));
    for node in 0..goal {
        // The first seat is in lane 1 if it is the mover, and otherwise so many lanes earlier.
        let in_lane = |lane| wins[numbers[node * seats + (seats + 1 - lane) % seats] as usize];
        lanes.extend((0..seats).map(in_lane));
        lanes.push(turns.filter(|_| is_certain[node]).map_or(stranding[node], |turns| turns[node]));
    }
    Ok(lanes)
}
