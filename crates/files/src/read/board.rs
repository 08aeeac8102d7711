//! Building a draft's board: its size, its chains, and the lines of its faults.

use std::collections::HashSet;

use ladders_board::{Board, BoardFault, Jump};

use super::draft::{Draft, Written};
use super::key::Key;
use super::label::Kind;
use crate::game_file::DEFAULT_SIZE;
use crate::{FileFault, FileWarning};

/// The most cells of a cycle that a message lists.
const MAX_CYCLE_SHOWN: usize = 12;

/// The board or, if it has faults, as much of it as the rules can be checked against.
pub(super) fn build(draft: &mut Draft, max_size: u32) -> Option<Board> {
    let size = size(draft, max_size)?;
    let start = draft.settings.number(Key::START).unwrap_or(0) as u32;
    let follows = draft.settings.get(Key::CHAINS).is_some_and(|chains| chains == "follow");
    let empty = Board::builder(size).start(start);
    let empty = if draft.allows_jumps_to_start { empty.allow_jumps_to_start() } else { empty };
    let of = |kind| draft.jumps.iter().filter(move |w| w.kind == kind).map(|w| w.jump);
    let full = empty.clone().snakes(of(Some(Kind::Snake))).ladders(of(Some(Kind::Ladder)));
    let error = match full.jumps(of(None)).build() {
        Ok(board) => return Some(board),
        Err(error) => error,
    };

    let allows_chains = follows || draft.unreadable.contains(&Key::CHAINS);
    let is_allowed =
        |fault: &&BoardFault| allows_chains && matches!(fault, BoardFault::Chain { .. });
    let mut faulty = HashSet::new();
    for fault in error.faults().iter().filter(|fault| !is_allowed(fault)) {
        faulty.extend(fault.jump());
        draft.faults.add_with(|| {
            let at = match fault.jump() {
                Some(jump) => draft.jumps.iter().rfind(|w| w.jump == jump).map(|w| w.at),
                None if matches!(fault, BoardFault::TooSmall { .. }) => {
                    draft.settings.at(Key::SIZE)
                }
                None => draft.settings.at(Key::START),
            };
            (at, describe(fault))
        });
    }
    empty.clone().build().ok()?;
    draft.jumps.retain(|written| !faulty.contains(&written.jump));
    let jumps = flattened(draft, size);
    empty.jumps(jumps).build().ok()
}

/// The size to check the jumps against. Where one wrong size puts many jumps off the board, that
/// is reported once, and a size that holds them is returned.
fn size(draft: &mut Draft, max_size: u32) -> Option<u32> {
    let given = draft.settings.number(Key::SIZE);
    let size = given.unwrap_or(draft.last_listed_cell.unwrap_or(DEFAULT_SIZE).into());
    let Some(size) = u32::try_from(size).ok().filter(|&size| size <= max_size) else {
        let shown = if size == u64::MAX { String::new() } else { format!(" {size}") };
        let message = format!("size{shown} is over the limit of {max_size} cells");
        draft.faults.add(draft.settings.at(Key::SIZE), FileFault::new(message));
        return None;
    };
    if given.is_none() && draft.unreadable.contains(&Key::SIZE) {
        return Some(max_size);
    }
    if given.is_none() {
        draft.warnings.push(FileWarning::size_assumed(size));
    }

    let reach = |written: &Written| written.jump.from().max(written.jump.to());
    let beyond = draft.jumps.iter().filter(|w| (size + 1..=max_size).contains(&reach(w)));
    let Some(&farthest) = beyond.clone().max_by_key(|w| reach(w)) else { return Some(size) };
    let (jump, cell, square) = (farthest.jump, reach(&farthest), u64::from(size).pow(2));
    let is_side = beyond.count() * 2 >= draft.jumps.len()
        && (2 * u64::from(size)..=square).contains(&cell.into())
        && square <= max_size.into();
    let (at, fault) = if given.is_none() {
        let message =
            format!("no size is given, and jump {jump} lies beyond the usual {size} cells");
        let help = format!("give the number of cells, {cell} or more, with --size or `size`");
        (Some(farthest.at), FileFault::new(message).with_help(help))
    } else if is_side {
        let message = format!("size is {size}, but jump {jump} reaches cell {cell}");
        let help =
            format!("size counts the cells, so a board of {size} by {size} has size {square}");
        (draft.settings.at(Key::SIZE), FileFault::new(message).with_help(help))
    } else {
        return Some(size);
    };
    draft.faults.add(at, fault.with_cells([jump.from(), jump.to()]));
    Some(max_size.min(cell + 1))
}

fn describe(fault: &BoardFault) -> FileFault {
    let cells = fault.jump().into_iter().flat_map(|jump| [jump.from(), jump.to()]);
    let described = FileFault::new(fault).with_cells(cells);
    match *fault {
        BoardFault::Chain { first, second } if second.to() != first.from() => described.with_help(
            "move one of them, or join them with --chains follow or `chains = \"follow\"`",
        ),
        BoardFault::SnakeGoesUp { jump } => described.with_help(format!(
            "a snake starts at its head: {} -> {}",
            jump.to(),
            jump.from()
        )),
        BoardFault::LadderGoesDown { jump } => described.with_help(format!(
            "a ladder starts at its foot: {} -> {}",
            jump.to(),
            jump.from()
        )),
        BoardFault::FromStart { .. } => {
            described.with_help("with --start 0 or `start = 0`, pawns begin off the board")
        }
        _ => described,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Unknown,
    OnThisPath,
    EndsOn(u32),
    Cycles,
}

/// Each jump, led on to the end of its chain. The jumps must be on the board, with distinct starts.
fn flattened(draft: &mut Draft, size: u32) -> Vec<Jump> {
    let mut starting_on = vec![None; size as usize + 1];
    for written in &draft.jumps {
        starting_on[written.jump.from() as usize] = Some(written);
    }
    let mut fates = vec![Fate::Unknown; starting_on.len()];
    let (mut jumps, mut path) = (Vec::new(), Vec::new());
    for written in &draft.jumps {
        let mut cell = written.jump.from();
        let fate = loop {
            match (starting_on[cell as usize], fates[cell as usize]) {
                (None, _) => break Fate::EndsOn(cell),
                (Some(next), Fate::Unknown) => {
                    fates[cell as usize] = Fate::OnThisPath;
                    path.push(cell);
                    cell = next.jump.to();
                }
                (Some(next), Fate::OnThisPath) => {
                    let cycle = path.iter().copied().skip_while(|&other| other != cell);
                    draft.faults.add_with(|| (Some(next.at), cycle_fault(&Vec::from_iter(cycle))));
                    break Fate::Cycles;
                }
                (_, known) => break known,
            }
        };
        for start in path.drain(..) {
            fates[start as usize] = fate;
            if let Fate::EndsOn(end) = fate {
                jumps.push(Jump::new(start, end));
            }
        }
    }
    jumps
}

fn cycle_fault(cycle: &[u32]) -> FileFault {
    let shown = &cycle[..cycle.len().min(MAX_CYCLE_SHOWN)];
    let steps = String::from_iter(shown.iter().map(|cell| format!("{cell} -> ")));
    let rest = if shown.len() < cycle.len() { "... -> " } else { "" };
    FileFault::new(format!("the jumps {steps}{rest}{} make a cycle, which has no end", cycle[0]))
        .with_cells(shown.iter().copied())
}
