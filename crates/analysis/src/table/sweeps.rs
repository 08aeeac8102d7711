//! Solves a joint chain by Gauss-Seidel sweeps from the goal down.
//!
//! Every chance starts at zero and can only rise towards its true value, and the true ones add up
//! to 1. So what a node's chances lack of 1 bounds the error of each, and of its mean.
//! Most games stop well before that, once the [`Remainder`] is known.

use super::remainder::{Remainder, TOLERANCE, lack};
use crate::chain::Chain;
use crate::error::Result;
use crate::limits::Budget;

/// One node in so many shows when the remainder is worth checking on all of them.
const SAMPLED: usize = 64;

/// The lanes of a [`Solution`](super::Solution), or `None` if they have not settled after the `most`
/// sweeps.
pub(super) fn sweep(
    chain: &Chain,
    seats: usize,
    is_certain: &[bool],
    most: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<f64>>> {
    let converge = match seats {
        2 => converge::<3>,
        3 => converge::<4>,
        4 => converge::<5>,
        5 => converge::<6>,
        6 => converge::<7>,
        7 => converge::<8>,
        8 => converge::<9>,
        _ => return Err(budget.exceeded()),
    };
    let everywhere = (0..chain.live() as u32).rev();
    let mut lanes = vec![0.0; (chain.goal() + 1) * (seats + 1)];
    // A winning roll counts as passing the turn on, so the winner is the seat before.
    lanes[chain.goal() * (seats + 1)] = 1.0;
    if chain.has_stranded_nodes() {
        (chain.live()..chain.goal()).for_each(|node| lanes[node * (seats + 1) + seats] = 1.0);
        let at_risk = schedule(chain, everywhere.clone());
        if !converge(chain, &at_risk, false, &mut lanes, most, budget)? {
            return Ok(None);
        }
    }
    // Certain nodes lead only to each other. Their chances begin again, because only those tell
    // how much of a mean is missing.
    let certain = everywhere.filter(|&node| is_certain[node as usize]);
    certain.clone().for_each(|node| lanes[node as usize * (seats + 1)..][..=seats].fill(0.0));
    let has_settled = converge(chain, &schedule(chain, certain), true, &mut lanes, most, budget)?;
    Ok(has_settled.then_some(lanes))
}

fn converge<const LANES: usize>(
    chain: &Chain,
    schedule: &[u32],
    counts_turns: bool,
    lanes: &mut [f64],
    most: usize,
    budget: &mut Budget,
) -> Result<bool> {
    let (values, seats) = (lanes.as_chunks_mut::<LANES>().0, LANES - 1);
    let chances = if counts_turns { seats } else { LANES };
    let turns_from = |&node: &u32| chain.mean_over(node as usize, |edge| edge.turns as f64);
    let rewards: Vec<f64> =
        schedule.iter().map(|node| if counts_turns { turns_from(node) } else { 0.0 }).collect();
    let edges: usize = schedule.iter().map(|&node| chain.row(node as usize).len()).sum();
    let mut sweep = |values: &mut [[f64; LANES]]| -> Result<f64> {
        budget.spend(2 * edges + 4 * schedule.len() + 500)?;
        let mut largest_lack = 0.0;
        for (&node, reward) in schedule.iter().zip(&rewards) {
            let sum = one_roll_ahead(chain, values, node as usize);
            values[node as usize] = std::array::from_fn(|lane| match lane == seats {
                true => sum[lane] + reward,
                false => sum[turned(lane, 1, seats)],
            });
            largest_lack = lack(&sum, chances).max(largest_lack);
        }
        Ok(largest_lack)
    };
    let nodes = || schedule.iter().map(|&node| node as usize);
    let (mut lack_before, mut sum_of_lacks) = (1.0, 1.0);
    let mut stride = SAMPLED;
    for _ in 0..most {
        let watched = || nodes().step_by(stride);
        let old: Vec<_> = watched().map(|node| values[node]).collect();
        let largest_lack = sweep(values)?;
        // In a long game, rounding keeps the sum a little short.
        let allowed = if largest_lack < lack_before { TOLERANCE } else { 100.0 * TOLERANCE };
        if largest_lack < allowed {
            return Ok(true);
        }
        let changes = || old.iter().copied().zip(watched().map(|node| values[node]));
        let remainder = Remainder::fit(changes(), chances);
        // The lacks to come are at most those so far, times the last one, over and over.
        let all_lacks = sum_of_lacks / (1.0 - largest_lack).max(0.0);
        // The worst node is unlikely to be in a sample.
        let margin = if stride == 1 { 1.0 } else { 4.0 };
        let fits = changes().all(|change| remainder.fits(change, margin * all_lacks));
        if fits && stride == 1 {
            nodes().for_each(|node| remainder.add_to(&mut values[node]));
            return Ok(true);
        }
        stride = if fits { 1 } else { SAMPLED };
        (lack_before, sum_of_lacks) = (largest_lack, sum_of_lacks + largest_lack);
    }
    Ok(false)
}

/// The mean of the lanes that one roll leads to, with seats counted from the mover.
#[inline(always)]
fn one_roll_ahead<const LANES: usize>(
    chain: &Chain,
    values: &[[f64; LANES]],
    node: usize,
) -> [f64; LANES] {
    let mut sum = [0.0; LANES];
    for edge in chain.row(node) {
        let next = &values[edge.target];
        let next = match edge.shift {
            1 => *next,
            0 => std::array::from_fn(|lane| next[turned(lane, LANES - 2, LANES - 1)]),
            shift => std::array::from_fn(|lane| next[turned(lane, shift - 1, LANES - 1)]),
        };
        sum = std::array::from_fn(|lane| sum[lane] + edge.chance * next[lane]);
    }
    sum
}

/// What `lane` is when seats are counted from `shift` seats further on.
#[inline(always)]
fn turned(lane: usize, shift: usize, seats: usize) -> usize {
    match lane {
        _ if lane >= seats => lane,
        _ if lane >= shift => lane - shift,
        _ => lane + seats - shift,
    }
}

/// One sweep over `nodes`. Where every pawn waits for a rare roll, play goes round a short loop
/// that would take many sweeps to settle, so those few nodes come first, over and over.
fn schedule(chain: &Chain, nodes: impl Iterator<Item = u32>) -> Vec<u32> {
    let nodes: Vec<u32> = nodes.collect();
    let mut sources = vec![0u32; chain.goal() + 1];
    let mut usual = vec![chain.goal(); chain.goal() + 1];
    for &node in &nodes {
        usual[node as usize] = usual_target(chain, node as usize).unwrap_or(chain.goal());
        sources[usual[node as usize]] += 1;
    }
    // Peeling off the nodes that nothing usually leads to leaves the loops.
    let mut loose: Vec<u32> = nodes.iter().copied().filter(|&n| sources[n as usize] == 0).collect();
    while let Some(node) = loose.pop() {
        let target = usual[node as usize];
        sources[target] -= 1;
        if sources[target] == 0 && target < chain.live() {
            loose.push(target as u32);
        }
    }
    let loops: Vec<u32> = nodes.iter().copied().filter(|&n| sources[n as usize] > 0).collect();
    let repeats = (nodes.len() / 8 / loops.len().max(1)).min(100);
    [loops.repeat(repeats), nodes].concat()
}

/// The target of more than half of the rolls from `node`, by Boyer and Moore's majority vote.
fn usual_target(chain: &Chain, node: usize) -> Option<usize> {
    let (mut leader, mut lead) = (0, 0.0);
    for edge in chain.row(node) {
        lead += if edge.target == leader { edge.chance } else { -edge.chance };
        if lead < 0.0 {
            (leader, lead) = (edge.target, -lead);
        }
    }
    (chain.mean_over(node, |edge| f64::from(edge.target == leader)) > 0.5).then_some(leader)
}
