//! Works out a figure for every pair of places, from the end of the game to its start.

use std::ops::Range;

use pulp::Arch;

use super::grid::{Grid, WIDTH};
use super::trees::{Trees, Way, larger};
use crate::error::Result;
use crate::limits::Budget;
use crate::vectors::with_vectors;

/// How near a figure must come to its true value, as a share of its first change.
const PRECISION: f64 = 1e-10;

/// A change that rounding alone may cause.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// A figure for a player whose roll has just ended: `at_goal` if it won, and otherwise `offset`
/// plus `factor` times its mean over the rival's roll.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    at_goal: f64,
    offset: f64,
    factor: f64,
}

impl Figure {
    /// The player's chance of winning less the rival's.
    pub(super) const LEAD: Self = Self { at_goal: 1.0, offset: 0.0, factor: -1.0 };
    /// The turns that the game still has.
    pub(super) const TURNS: Self = Self { at_goal: 0.0, offset: 1.0, factor: 1.0 };
}

/// A grid of the `figure` for each of the `ways` in which the players choose. One way serves both.
///
/// Pawns never return to an earlier stage, so each pair of stages is swept by itself until it
/// settles. It must, since no play can go on for ever.
pub(super) fn settle<const SIDES: usize>(
    trees: &Trees,
    figure: Figure,
    ways: [Way; SIDES],
    budget: &mut Budget,
) -> Result<[Grid; SIDES]> {
    let (mut grids, stages) = (ways.map(|_| trees.grid(figure.at_goal)), trees.stages());
    for (index, behind) in stages.iter().enumerate() {
        for ahead in &stages[..=index] {
            let both = [[behind, ahead], [ahead, behind]];
            let blocks = &both[..if ahead == behind { 1 } else { 2 }];
            let work = |&[movers, rivals]: &[&Range<usize>; 2]| {
                trees.work(movers.clone()) * Grid::strips_of(rivals).len()
            };
            let (work, mut first_change) = (SIDES * blocks.iter().map(work).sum::<usize>(), None);
            for sweeps in 1.. {
                budget.spend(work)?;
                let change = with_vectors(
                    Arch::new(),
                    #[inline(always)]
                    || sweep(trees, figure, ways, blocks, &mut grids),
                );
                // What is still to come is at most about as many such changes as there have been.
                let allowed = PRECISION * *first_change.get_or_insert(change) / f64::from(sweeps);
                if change <= allowed.max(ROUNDING) {
                    break;
                }
            }
        }
    }
    Ok(grids)
}

/// Each of the `blocks` has places of the mover and of the rival. Returns the largest change.
#[inline(always)]
fn sweep<const SIDES: usize>(
    trees: &Trees,
    figure: Figure,
    ways: [Way; SIDES],
    blocks: &[[&Range<usize>; 2]],
    grids: &mut [Grid; SIDES],
) -> f64 {
    let mut changes = [0.0; WIDTH];
    for &[movers, rivals] in blocks {
        for (side, way) in ways.into_iter().enumerate() {
            for strip in Grid::strips_of(rivals).rev() {
                for place in movers.clone().rev() {
                    let means = trees.back_up(place, strip, grids[side].strip(strip), way);
                    let olds = grids[(side + 1) % SIDES].across(place, strip);
                    for (rival, old) in olds.enumerate() {
                        let new = figure.offset + figure.factor * means[rival];
                        changes[rival] = larger(changes[rival], (new - *old).abs());
                        *old = new;
                    }
                }
            }
        }
    }
    changes.into_iter().fold(0.0, f64::max)
}
