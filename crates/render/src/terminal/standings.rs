//! A line for each player: pawn, name, cell, progress and a note.

use std::cmp::Reverse;

use unicode_width::UnicodeWidthStr;

use super::TerminalPicture;
use super::text::{BOLD, FAINT, cut_to_width, padded};

const SHORTEST_NAME: usize = 6;
const LONGEST_NAME: usize = 24;
const SHORTEST_BAR: usize = 8;
const LONGEST_BAR: usize = 30;

/// At most `height` lines. Of a table too large for them, the current player and the leaders.
pub(super) fn lines(picture: &TerminalPicture, height: usize) -> Vec<String> {
    let TerminalPicture { board, pawns, pen, current_seat, .. } = picture;
    let mut seats = Vec::from_iter(0..pawns.len());
    if seats.len() > height {
        let progress = |seat: usize| (pawns[seat].cell == board.goal(), pawns[seat].cell);
        seats.sort_by_key(|&seat| (Some(seat) != *current_seat, Reverse(progress(seat))));
        seats.truncate(height - 1);
        seats.sort_unstable();
    }

    // As the room shrinks the bar goes first, then the ends of the names, then those of the notes.
    let note = |seat: usize| note(picture, seat);
    let widest = |width: &dyn Fn(usize) -> usize| seats.iter().map(|&seat| width(seat)).max();
    let name_width = widest(&|seat| pawns[seat].name.width()).unwrap_or(0).min(LONGEST_NAME);
    let note_width = widest(&|seat| note(seat).width()).unwrap_or(0);
    let cell_width =
        pawns.iter().map(|pawn| pawn.cell).fold(board.size(), u32::max).to_string().len();
    let room = picture.width - "> [A] ".len() - 1 - cell_width;
    let name_room = room.saturating_sub(2 + note_width).max(SHORTEST_NAME.min(room));
    let name_width = name_width.min(name_room);
    let note_width = note_width.min(room.saturating_sub(2 + name_width));
    let bar_width = room.saturating_sub(name_width + note_width + 4).min(LONGEST_BAR);

    let line = |&seat: &usize| {
        let pawn = &pawns[seat];
        let name = padded(&cut_to_width(&pawn.name, name_width), name_width);
        let (arrow, name) = match Some(seat) == *current_seat {
            true => (">", pen.paint(BOLD, &name)),
            false => (" ", name),
        };
        let letter = pen.paint(pawn.ink, &format!("[{}]", pawn.letter));
        let (cell, bar) = (pawn.cell, bar(picture, pawn.cell, bar_width));
        let note = cut_to_width(&note(seat), note_width);
        format!("{arrow} {letter} {name} {cell:>cell_width$}{bar}  {note}")
    };
    let mut lines: Vec<String> = seats.iter().map(line).collect();
    if seats.len() < pawns.len() {
        lines.push(pen.paint(FAINT, &format!("      and {} more", pawns.len() - seats.len())));
    }
    lines
}

/// The seat's own note, and the turns that it owes.
fn note(TerminalPicture { notes, owed_turns, .. }: &TerminalPicture, seat: usize) -> String {
    let note = notes.get(seat).map_or("", String::as_str);
    let gap = if note.is_empty() { "" } else { "  " };
    match owed_turns.get(seat) {
        None | Some(0) => note.to_owned(),
        Some(1) => format!("{note}{gap}misses a turn"),
        Some(turns) => format!("{note}{gap}misses {turns} turns"),
    }
}

fn bar(TerminalPicture { board, pen, .. }: &TerminalPicture, cell: u32, width: usize) -> String {
    if width < SHORTEST_BAR {
        return String::new();
    }
    // The bar shrinks again past the goal, so that only a pawn that has finished fills it.
    let way = board.goal() - board.start();
    let covered = way.saturating_sub(board.goal().abs_diff(cell.min(board.size())));
    let done = width * covered as usize / way as usize;
    let to_go = pen.paint(FAINT, &pen.glyph("·", ".").repeat(width - done));
    format!("  {}{to_go}", pen.glyph("━", "=").repeat(done))
}
