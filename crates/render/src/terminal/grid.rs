//! The cells in their serpentine rows.

use std::ops::Range;

use ladders_board::{Layout, Place};

use super::TerminalPicture;
use super::pawns::Pawn;
use super::text::{BOLD, FAINT, GREEN, Ink, RED, REVERSE, YELLOW, cut_to_width};

/// The board and its key, in at most `height` lines, which must be four or more.
pub(super) fn lines(picture: &TerminalPicture, height: usize) -> Vec<String> {
    let grid = Grid::new(picture);
    let key = grid.key();
    let room = height - 2 - usize::from(key.is_some());
    let all_rows = grid.layout.rows();
    let has_rules = 2 * all_rows as usize - 1 <= room;
    let rows = grid.rows_around_focus(u32::try_from(room).unwrap_or(u32::MAX));
    let (pen, board) = (picture.pen, &picture.board);

    let mut lines = vec![match rows.end < all_rows {
        true => grid.open_edge(&format!("up to {}", board.size())),
        false => grid.rule(pen.glyph(["┌", "┬", "┐"], ["+"; 3])),
    }];
    for row in rows.clone().rev() {
        lines.push(grid.row(row));
        if has_rules && row > 0 {
            lines.push(grid.rule(pen.glyph(["├", "┼", "┤"], ["+"; 3])));
        }
    }
    lines.push(match rows.start > 0 {
        true => grid.open_edge("down to 1"),
        false => grid.rule(pen.glyph(["└", "┴", "┘"], ["+"; 3])),
    });
    lines.extend(key);
    lines
}

struct Grid<'a> {
    picture: &'a TerminalPicture,
    layout: Layout,
    number_width: usize,
    cell_width: usize,
}

impl<'a> Grid<'a> {
    fn new(picture: &'a TerminalPicture) -> Self {
        let size = picture.board.size();
        let digits = |number: u32| number.to_string().len();
        // No jump starts on the goal, so its number may take a jump's room. That is what lets the
        // classic board fit in 80 columns.
        let number_width = digits(size - 1);
        let cell_width = number_width + "[AB]".len().max(1 + digits(size));
        let fit = u32::try_from((picture.width - 1) / (cell_width + 1)).unwrap_or(u32::MAX);
        let columns = match Layout::new(size, picture.columns).columns() {
            wanted if wanted <= fit => wanted,
            _ if fit >= 5 => fit - fit % 5,
            _ => fit,
        };
        Self { picture, layout: Layout::new(size, Some(columns)), number_width, cell_width }
    }

    fn rows_around_focus(&self, most: u32) -> Range<u32> {
        let pawns = &self.picture.pawns;
        let current = self.picture.current_seat.and_then(|seat| pawns.get(seat));
        let focus = current.or_else(|| pawns.iter().max_by_key(|pawn| pawn.cell));
        let place = focus.and_then(|pawn| self.layout.place(pawn.cell));
        let count = most.min(self.layout.rows());
        let first = place.map_or(0, |place| place.row).saturating_sub((count - 1) / 2);
        let first = first.min(self.layout.rows() - count);
        first..first + count
    }

    fn rule(&self, [left, between, right]: [&str; 3]) -> String {
        let pen = self.picture.pen;
        let side = pen.glyph("─", "-").repeat(self.cell_width);
        let sides = vec![side; self.layout.columns() as usize].join(between);
        pen.paint(FAINT, &format!("{left}{sides}{right}"))
    }

    /// Stands for the rows that are left out.
    fn open_edge(&self, label: &str) -> String {
        let width = self.layout.columns() as usize * (self.cell_width + 1) + 1;
        self.picture.pen.paint(FAINT, &format!("{:.^width$}", format!(" {label} ")))
    }

    fn row(&self, row: u32) -> String {
        let pen = self.picture.pen;
        let wall = pen.paint(FAINT, pen.glyph("│", "|"));
        let cells = (0..self.layout.columns()).map(|column| {
            let cell = self.layout.cell(Place { row, column });
            let parts = cell.map(|cell| self.cell(cell)).unwrap_or_default();
            let used: usize = parts.iter().map(|(_, text)| text.chars().count()).sum();
            let painted: String = parts.iter().map(|(ink, text)| pen.paint(ink, text)).collect();
            format!("{painted}{}{wall}", " ".repeat(self.cell_width - used))
        });
        format!("{wall}{}", String::from_iter(cells))
    }

    /// The cell's number, then its pawns or else what it does.
    fn cell(&self, cell: u32) -> Vec<(Ink, String)> {
        let TerminalPicture { board, rules, pawns, pen, .. } = self.picture;
        let number = format!("{cell:>0$}", self.number_width);
        let here: Vec<&Pawn> = pawns.iter().filter(|pawn| pawn.cell == cell).collect();
        if !here.is_empty() {
            let pawns = crowd(&here, self.cell_width - number.len());
            return [(BOLD, number)].into_iter().chain(pawns).collect();
        }
        let (ink, sign) = match board.jump_from(cell) {
            Some(jump) if jump.is_snake() => (RED, format!("{}{}", pen.glyph("▼", "v"), jump.to())),
            Some(jump) => (GREEN, format!("{}{}", pen.glyph("▲", "^"), jump.to())),
            None if rules.skip_cells().binary_search(&cell).is_ok() => (YELLOW, " !".to_owned()),
            None if rules.again_cells().binary_search(&cell).is_ok() => (YELLOW, " +".to_owned()),
            None if cell == board.size() => (BOLD, String::new()),
            None => (FAINT, String::new()),
        };
        vec![(ink, number + &sign)]
    }

    /// Explains the signs that this board uses.
    fn key(&self) -> Option<String> {
        let TerminalPicture { board, rules, pen, width, .. } = self.picture;
        let signs = [
            (board.jumps().iter().any(|jump| jump.is_ladder()), pen.glyph("▲ ladder", "^ ladder")),
            (board.jumps().iter().any(|jump| jump.is_snake()), pen.glyph("▼ snake", "v snake")),
            (!rules.skip_cells().is_empty(), "! skip"),
            (!rules.again_cells().is_empty(), "+ again"),
        ];
        let used = Vec::from_iter(signs.iter().filter(|(used, _)| *used).map(|&(_, sign)| sign));
        let key = cut_to_width(&format!(" {}", used.join("  ")), *width);
        (!used.is_empty()).then(|| pen.paint(FAINT, &key))
    }
}

/// The pawns of one cell in `room` columns, three or more: their letters, or else their number.
fn crowd(pawns: &[&Pawn], room: usize) -> Vec<(Ink, String)> {
    if pawns.len() + 2 > room {
        let count = format!("[x{}]", pawns.len());
        return vec![(REVERSE, if count.len() <= room { count } else { "[*]".to_owned() })];
    }
    let letter = |(index, pawn): (usize, &&Pawn)| {
        let open = if index == 0 { "[" } else { "" };
        let close = if index + 1 == pawns.len() { "]" } else { "" };
        (pawn.ink, format!("{open}{}{close}", pawn.letter))
    };
    pawns.iter().enumerate().map(letter).collect()
}
