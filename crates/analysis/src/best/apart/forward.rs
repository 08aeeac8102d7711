//! Follows the chances of both pawns' whereabouts, turn by turn.

use std::mem::take;

use pulp::Arch;

use super::grid::{Grid, Line};
use super::trees::Trees;
use crate::error::Result;
use crate::vectors::with_vectors;
use crate::{Distribution, Limits};

/// Turns are played until so little of the game is left.
const LEFT_OUT: f64 = 1e-13;

/// A line is no longer followed if it has less of a chance.
const NEGLIGIBLE: f64 = 1e-20;

/// The turns of a game from these places, if both play best.
pub(super) fn lengths(
    trees: &Trees,
    [mover, rival]: [usize; 2],
    limits: Limits,
) -> Result<Distribution> {
    let (places, mut budget) = (trees.0.len(), limits.budget());
    let (mut before, mut after) = (trees.grid(0.0), trees.grid(0.0));
    *before.at(mover, rival) = 1.0;
    let (mut pmf, mut left) = (vec![0.0], 1.0);
    let work_per_line = trees.work(0..places) / places;
    while left > LEFT_OUT {
        let (lines, won);
        (lines, won, left) = with_vectors(
            Arch::new(),
            #[inline(always)]
            || play_turn(trees, &mut before, &mut after),
        );
        budget.spend(lines * work_per_line + places * places)?;
        pmf.push(won);
    }
    Ok(Distribution::of(pmf, left))
}

/// Moves the chances in `before` on by a turn; `after` is only room to work in. Returns the lines
/// that were not empty, the chance that the turn wins, and the chance that the game goes on.
#[inline(always)]
fn play_turn(trees: &Trees, before: &mut Grid, after: &mut Grid) -> (usize, f64, f64) {
    let (places, mut lines, mut won, mut left) = (trees.0.len(), 0, 0.0, 0.0);
    for strip in Grid::strips_of(&(0..places)) {
        for (place, chances) in before.strip(strip)[..places].iter_mut().enumerate() {
            if sum(chances) > 0.0 {
                trees.spread(place, strip, after.strip(strip), take(chances));
                lines += 1;
            }
        }
    }
    // The rival becomes the mover.
    for strip in Grid::strips_of(&(0..places)) {
        won += sum(&take(&mut after.strip(strip)[Grid::goal_line(places)]));
        for (place, chances) in after.strip(strip)[..places].iter_mut().map(take).enumerate() {
            let total = sum(&chances);
            if total > NEGLIGIBLE {
                before.across(place, strip).zip(*chances).for_each(|(old, new)| *old = new);
                left += total;
            }
        }
    }
    (lines, won, left)
}

#[inline(always)]
fn sum(chances: &Line) -> f64 {
    // Separate sums let the additions overlap.
    let add = |sums: [f64; 4], four: &[f64; 4]| std::array::from_fn(|at| sums[at] + four[at]);
    chances.as_chunks().0.iter().fold([0.0; 4], add).iter().sum()
}
