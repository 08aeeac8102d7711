//! Ends that only the whole file explains: empty ones in a list of every cell, and signed lengths.

use super::draft::{Draft, Written};

/// A shorter list of cells from 1 may be chance.
const MIN_CELLS: usize = 4;

pub(crate) fn settle(draft: &mut Draft) {
    let rows = draft.rows();
    let is_pointed = draft.jump_keys.are_given();
    // Programs write -1 for "no jump".
    if draft.signed.iter().all(|it| it.jump.to() + 1 == it.jump.from())
        && (draft.signed.len() * 2 > rows || is_pointed && !draft.jumps.is_empty())
    {
        draft.endless.extend(draft.signed.drain(..).map(|it| (it.jump.from(), it.at)));
    }

    let all = || draft.jumps.iter().chain(&draft.signed);
    let zeros = all().filter(|it| it.jump.to() == 0).count();
    let starts = all().map(|it| it.jump.from()).chain(draft.endless.iter().map(|&(cell, _)| cell));
    let last = last_of_every_cell(starts.collect());
    // They write 0 for it too, in a list of every cell or with a key for each kind of jump.
    let has_key_for_each = draft.jump_keys.0.len() > 2;
    let zero_is_none = last.is_some() && zeros * 2 > rows || has_key_for_each && zeros * 2 >= rows;
    let is_idle =
        |Written { jump, .. }: &Written| jump.to() == jump.from() || jump.to() == 0 && zero_is_none;
    let idle = all().filter(|it| is_idle(it)).count() + draft.endless.len();
    if is_pointed || last.is_some() && idle * 2 >= rows {
        draft.jumps.retain(|it| !is_idle(it));
        draft.signed.retain(|it| !is_idle(it));
        draft.endless.clear();
        draft.last_listed_cell = last;
    } else if !draft.faults.is_empty() && draft.endless.len() >= MIN_CELLS.max(rows / 2) {
        // One slip among the cells must not make a fault of every empty end.
        draft.endless.clear();
    }
    for (cell, at) in std::mem::take(&mut draft.endless) {
        draft.fault(at, format!("the jump from {cell} has no end"));
    }

    match draft.signed.first().filter(|_| !draft.jumps.is_empty()) {
        Some(&Written { jump, at, .. }) => draft.fault_with_help(
            at,
            format!("the end of the jump from {} has a sign, but others have none", jump.from()),
            "give every length its + or -, or name their column with --jump-by; a cell has no sign",
        ),
        None => draft.jumps.append(&mut draft.signed),
    }
}

/// The last of `cells`, if they are all the cells from 0 or 1.
fn last_of_every_cell(mut cells: Vec<u32>) -> Option<u32> {
    cells.sort_unstable();
    cells.dedup();
    let &[first, .., last] = &cells[..] else { return None };
    (first <= 1 && cells.len() >= MIN_CELLS && (last - first) as usize == cells.len() - 1)
        .then_some(last)
}
