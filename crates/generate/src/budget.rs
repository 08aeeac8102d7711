//! How many boards a search may score, if its caller does not say.

use ladders_analysis::{Limits, Solo, Watch};
use ladders_rules::internal::Explore;
use ladders_rules::{Rules, Variant};

use crate::GenerateError;
use crate::target::Target;

/// The rolls that it takes to score the classic board: each outcome from each cell.
const CLASSIC_ROLLS: u64 = 100 * 6;

const FEWEST_BOARDS: u64 = 1000;

/// The work of a roll, with room for a streak that makes a few states of each cell.
const WORK_PER_ROLL: u64 = 400;

/// Past this many rolls a board takes a tenth of a second or more, and few can be tried.
const SLOW_BOARD: u64 = 1_000_000;

/// A few boards come no nearer to a mean than this share of it.
const ROUGH_AIM: f64 = 1e-4;

/// `bare` is the variant without any of the new jumps.
pub(crate) fn boards<R: Rules>(bare: &Variant<R>, target: &Target) -> u64 {
    let rolls_in_all = CLASSIC_ROLLS * if target.tolerance < 0.001 { 5_000_000 } else { 200_000 };
    // Memories and questions add states and branches, which only a trial shows.
    let trial = Watch::new();
    let limits = Limits::default().with_work(rolls_in_all / FEWEST_BOARDS * WORK_PER_ROLL);
    let mut rolls = plain_rolls(bare).max(CLASSIC_ROLLS);
    if rolls * FEWEST_BOARDS < rolls_in_all {
        drop(trial.over(|| Solo::following(bare, bare.board().start(), target.strategy, limits)));
        rolls = rolls.max(trial.work() / WORK_PER_ROLL);
    }
    let cost = if target.is_about_a_table() { 10 * rolls } else { rolls };
    (rolls_in_all / cost).max(FEWEST_BOARDS)
}

/// Fails if the search would take many minutes, and all but certainly miss.
pub(crate) fn refuse_a_vain_search<R: Rules>(
    variant: &Variant<R>,
    target: &Target,
) -> Result<(), GenerateError> {
    let (cells, tolerance) = (variant.board().size(), target.tolerance);
    match target.turns {
        Some(turns) if tolerance < ROUGH_AIM * turns && plain_rolls(variant) > SLOW_BOARD => {
            Err(GenerateError::TooSlow { cells, turns, tolerance })
        }
        _ => Ok(()),
    }
}

fn plain_rolls<R: Rules>(variant: &Variant<R>) -> u64 {
    let outcomes = variant.distinct_rolls().map_or(1, |rolls| rolls.len() as u64);
    u64::from(variant.board().size()) * outcomes
}
