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
    let goal = draft.settings.number(Key::GOAL).map_or(size, |goal| goal as u32);
    let empty = Board::builder(size).start(start).goal(goal);
    let empty = if draft.allows_jumps_to_start { empty.allow_jumps_to_start() } else { empty };
    let of = |kind| draft.jumps_of(kind);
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
        let key = match fault {
            BoardFault::TooSmall { .. } => Key::SIZE,
            BoardFault::GoalOutOfRange { .. } => Key::GOAL,
            _ => Key::START,
        };
        let place = |jump| draft.jumps.iter().rfind(|w| w.jump == jump).map(|w| w.at);
        let at = || fault.jump().map_or(draft.settings.at(key), place);
        draft.faults.add_with(|| (at(), describe(fault)));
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
    let reversed = |jump: Jump| Jump::new(jump.to(), jump.from());
    let help = match *fault {
        BoardFault::Chain { first, second } if second.to() != first.from() => {
            "move one of them, or join them with --chains follow or `chains = \"follow\"`"
        }
        BoardFault::SnakeGoesUp { jump } => {
            &format!("a snake starts at its head: {}", reversed(jump))
        }
        BoardFault::LadderGoesDown { jump } => {
            &format!("a ladder starts at its foot: {}", reversed(jump))
        }
        BoardFault::FromStart { .. } => "with --start 0 or `start = 0`, pawns begin off the board",
        _ => return FileFault::new(fault).with_cells(cells),
    };
    FileFault::new(fault).with_cells(cells).with_help(help)
}

/// Each jump, led on to the end of its chain. The jumps must be on the board, with distinct starts.
fn flattened(draft: &mut Draft, size: u32) -> Vec<Jump> {
    let mut unfollowed = vec![None; size as usize + 1];
    draft.jumps.iter().for_each(|it| unfollowed[it.jump.from() as usize] = Some(it));
    // Where a pawn on each cell comes to rest; nowhere, if it is led into a cycle.
    let mut rests = Vec::from_iter((0..=size).map(Some));
    for written in &draft.jumps {
        let (mut cell, mut path) = (written.jump.from(), Vec::new());
        while let Some(next) = unfollowed[cell as usize].take() {
            path.push(next);
            cell = next.jump.to();
        }
        let cycle = path.iter().position(|it| it.jump.from() == cell);
        if let Some(first) = cycle {
            draft.faults.add_with(|| (Some(path[first].at), cycle_fault(&path[first..])));
        }
        let rest = rests[cell as usize].filter(|_| cycle.is_none());
        path.iter().for_each(|it| rests[it.jump.from() as usize] = rest);
    }
    let starts = draft.jumps.iter().map(|it| it.jump.from());
    starts.filter_map(|start| Some(Jump::new(start, rests[start as usize]?))).collect()
}

fn cycle_fault(cycle: &[&Written]) -> FileFault {
    let shown = Vec::from_iter(cycle.iter().take(MAX_CYCLE_SHOWN).map(|it| it.jump.from()));
    let steps = String::from_iter(shown.iter().map(|cell| format!("{cell} -> ")));
    let rest = if shown.len() < cycle.len() { "... -> " } else { "" };
    FileFault::new(format!("the jumps {steps}{rest}{} make a cycle, which has no end", shown[0]))
        .with_cells(shown)
}
