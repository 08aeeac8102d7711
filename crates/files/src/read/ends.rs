//! Ends that only the whole file explains: empty ones in a list of every cell, and signed lengths.

use super::draft::{Draft, Written, no_end};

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
    let (last, lacking) = every_cell(starts.collect());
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
    } else if draft.endless.len() >= MIN_CELLS.max(rows / 2) {
        // One slip among the cells must not make a fault of every empty end.
        if !draft.faults.is_empty() {
            draft.endless.clear();
        } else if let (Some(lacking), (cell, at)) = (lacking, draft.endless[0]) {
            let help =
                format!("ends may be empty in a list of every cell, but {lacking} is missing");
            draft.faults.add(at, no_end(cell).with_help(help));
            draft.endless.clear();
        }
    }
    for (cell, at) in std::mem::take(&mut draft.endless) {
        draft.faults.add(at, no_end(cell));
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

/// The last cell if `cells` are every cell from 1, and the one they lack if they lack just one.
fn every_cell(mut cells: Vec<u32>) -> (Option<u32>, Option<u32>) {
    cells.sort_unstable();
    cells.dedup();
    let Some(&last) = cells.last().filter(|_| cells.len() >= MIN_CELLS) else {
        return (None, None);
    };
    let cells = cells.strip_prefix(&[0]).unwrap_or(&cells);
    match (1..).zip(cells).find(|&(expected, &cell)| cell != expected) {
        None => (Some(last), None),
        Some((lacking, _)) => (None, (cells.len() + 1 == last as usize).then_some(lacking)),
    }
}
