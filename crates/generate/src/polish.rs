//! The last decimals of the mean. Single changes are too coarse for them, but the effects of two
//! small changes nearly add up, and there are far more pairs than changes.

use ladders_board::Jump;
use ladders_rules::Rules;

use crate::draft::{Change, Draft};
use crate::scorer::{Scored, Stop};
use crate::search::Search;

/// The most single changes, and the most pairs, that are tried in one round.
const MOST_SINGLES: usize = 4000;
const MOST_PAIRS: usize = 400;

/// Drafts are scored in batches of this many cells in all, which bounds memory.
const CELLS_AT_ONCE: usize = 200_000;

/// The ugliness that one change may add.
const LEEWAY: f64 = 2.0;

/// How far the effect of a pair is expected to lie from the sum, as a share of the product of
/// the two effects over the mean.
const INTERFERENCE: f64 = 0.1;

/// Returns when no change and no promising pair of changes is a gain.
pub(crate) fn polish<'a, R: Rules>(
    search: &mut Search<'a, R>,
    mut current: Scored<'a>,
) -> Result<(), Stop<R>> {
    let Some(turns) = search.scorer.target().turns else { return Ok(()) };
    while let Some(figures) = current.figures.filter(|_| current.miss > 0.0) {
        let singles = moves_of_one_end(search, &current.draft);
        let mut best = current.clone();
        let means = score_each(search, &current.draft, &singles, &mut best)?;
        let effect = |(index, mean): (usize, f64)| (mean - figures.mean_turns, singles[index][0]);
        let effects = means.into_iter().map(effect).collect();
        let pairs = promising_pairs(effects, turns - figures.mean_turns, figures.mean_turns);
        score_each(search, &current.draft, &pairs, &mut best)?;
        if best.miss >= current.miss {
            break;
        }
        current = best;
    }
    Ok(())
}

/// Every such move, or on a large board the shorter ones of some jumps.
fn moves_of_one_end<R: Rules>(search: &mut Search<'_, R>, draft: &Draft<'_>) -> Vec<[Change; 1]> {
    let slots = draft.jumps().len();
    let first = search.random.below(slots);
    let distances = (1..search.site.size as i32).flat_map(|distance| [distance, -distance]);
    let moves = distances.flat_map(|offset| {
        (first..slots).chain(0..first).flat_map(move |slot| {
            let (from, to) = draft.jumps()[slot].into();
            let moved = |cell: u32| cell.saturating_add_signed(offset);
            [(moved(from), to), (from, moved(to))]
                .map(|(from, to)| Change { slot, jump: Jump::new(from, to) })
        })
    });
    moves.take(MOST_SINGLES).map(|change| [change]).collect()
}

/// Scores `draft` with each set of changes that is allowed, and keeps the `best`. Returns the index
/// and the mean of each set that makes a sound board.
fn score_each<'a, R: Rules, const N: usize>(
    search: &mut Search<'a, R>,
    draft: &Draft<'a>,
    sets: &[[Change; N]],
    best: &mut Scored<'a>,
) -> Result<Vec<(usize, f64)>, Stop<R>> {
    let changed = |(index, changes): (usize, &[Change; N])| {
        let mut draft = draft.clone();
        let allowed = changes.iter().all(|&change| draft.change(change, LEEWAY));
        (allowed && draft.has_few_crossings()).then_some((index, draft))
    };
    let at_once = (CELLS_AT_ONCE / search.site.size as usize).clamp(8, 250);
    let mut drafts = sets.iter().enumerate().filter_map(changed).peekable();
    let mut means = Vec::new();
    while drafts.peek().is_some() {
        let (indices, batch): (Vec<_>, Vec<_>) = drafts.by_ref().take(at_once).unzip();
        for (index, scored) in indices.into_iter().zip(search.scorer.score(batch)?) {
            means.extend(scored.figures.map(|figures| (index, figures.mean_turns)));
            if scored.miss < best.miss {
                *best = scored;
            }
        }
    }
    Ok(means)
}

/// The pairs whose effects are likeliest to add up to what is `missing`.
fn promising_pairs(mut effects: Vec<(f64, Change)>, missing: f64, mean: f64) -> Vec<[Change; 2]> {
    const NEIGHBOURS: usize = 3;
    effects.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut pairs = Vec::new();
    for (index, &(effect, change)) in effects.iter().enumerate() {
        let later = &effects[index + 1..];
        let fit = later.partition_point(|&(other, _)| effect + other < missing);
        let near = later.iter().take(fit + NEIGHBOURS).skip(fit.saturating_sub(NEIGHBOURS));
        for &(other, partner) in near.filter(|(_, partner)| partner.slot != change.slot) {
            let doubt = INTERFERENCE * (effect * other).abs() / mean;
            pairs.push(((effect + other - missing).abs() + doubt, [change, partner]));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs.into_iter().take(MOST_PAIRS).map(|(_, pair)| pair).collect()
}
