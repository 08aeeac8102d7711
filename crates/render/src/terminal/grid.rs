//! The cells in their serpentine rows.

use std::ops::Range;

use ladders_board::{Layout, Spot};
use unicode_width::UnicodeWidthStr;

use super::pawns::Pawn;
use super::text::{BOLD, FAINT, GREEN, Ink, RED, REVERSE, YELLOW};
use super::{TerminalPicture, key};

/// Cells grow this wide to hold their labels, if the board then still fits.
const WIDEST_LABEL: usize = 12;
/// The pad's row, and the edge under it.
const PAD_LINES: usize = 2;

/// The board and its key, in at most `height` lines, which must be four or more.
pub(super) fn lines(picture: &TerminalPicture, height: usize) -> Vec<String> {
    let (pen, board) = (picture.pen, &picture.board);
    let mut grid = Grid::new(picture);
    let signs = key::signs(picture);
    let mut room = height - 2 - usize::from(signs.is_some());
    let has_pad = room > PAD_LINES && board.jumps().iter().any(|jump| jump.to() == 0);
    room -= if has_pad { PAD_LINES } else { 0 };
    let all_rows = grid.layout.rows();
    let has_rules = 2 * all_rows as usize - 1 <= room;
    let has_labels = 3 * all_rows as usize - 1 <= room && grid.widen_for_labels();
    let rows = grid.rows_around_focus(u32::try_from(room).unwrap_or(u32::MAX));

    let mut lines = vec![match rows.end < all_rows {
        true => grid.open_edge(&format!("up to {}", board.size())),
        false => grid.rule(pen.glyph(["┌", "┬", "┐"], ["+"; 3])),
    }];
    for row in rows.clone().rev() {
        lines.push(grid.row(row, |cell| grid.cell(cell)));
        if has_labels {
            let label = |cell| grid.label(cell).map(|label| (YELLOW, label.to_owned()));
            lines.push(grid.row(row, |cell| Vec::from_iter(label(cell))));
        }
        if has_rules && row > 0 {
            lines.push(grid.rule(pen.glyph(["├", "┼", "┤"], ["+"; 3])));
        }
    }
    match (rows.start > 0, has_pad) {
        (true, _) => lines.push(grid.open_edge("down to 1")),
        (false, true) => lines.extend(grid.pad()),
        (false, false) => lines.push(grid.rule(pen.glyph(["└", "┴", "┘"], ["+"; 3]))),
    }
    lines.extend(signs);
    let labels = picture.labels.iter().map(|(&cell, label)| (cell, label.as_str()));
    let left_over = labels.filter(|&(cell, _)| !has_labels || grid.label(cell).is_none());
    lines.extend(key::legend(picture, left_over, height - lines.len()));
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
        // The last cell may have a digit more than the rest, since a jump from it ends on a
        // shorter number. That is what lets the classic board fit in 80 columns.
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

    /// Makes room for as many labels as the width allows, and says whether any fits.
    fn widen_for_labels(&mut self) -> bool {
        let widest =
            ((self.picture.width - 1) / self.layout.columns() as usize - 1).min(WIDEST_LABEL);
        let widths = self.picture.labels.range(1..).map(|(_, label)| label.width());
        let needed = widths.filter(|&width| width <= widest).max();
        self.cell_width = self.cell_width.max(needed.unwrap_or(0));
        needed.is_some()
    }

    /// The label of `cell`, if it has one that fits.
    fn label(&self, cell: u32) -> Option<&str> {
        let label = self.picture.labels.get(&cell)?;
        (cell > 0 && label.width() <= self.cell_width).then_some(label)
    }

    fn rows_around_focus(&self, most: u32) -> Range<u32> {
        let pawns = &self.picture.pawns;
        let current = self.picture.current_seat.and_then(|seat| pawns.get(seat));
        let progress = |pawn: &&Pawn| (pawn.cell == self.picture.board.goal(), pawn.cell);
        let focus = current.or_else(|| pawns.iter().max_by_key(progress));
        let place = focus.and_then(|pawn| self.layout.spot(pawn.cell));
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

    /// The bottom edge, with cell 0 hanging under cell 1.
    fn pad(&self) -> [String; 3] {
        let pen = self.picture.pen;
        let side = pen.glyph("─", "-").repeat(self.cell_width);
        let rest =
            vec![side.as_str(); self.layout.columns() as usize - 1].join(pen.glyph("┴", "+"));
        let [left, fork, end] = pen.glyph(["├", "┼", "┘"], ["+"; 3]);
        let edge = match rest.is_empty() {
            true => self.rule(pen.glyph(["├", "┼", "┤"], ["+"; 3])),
            false => pen.paint(FAINT, &format!("{left}{side}{fork}{rest}{end}")),
        };
        let row = self.walled([self.cell(0)]) + &pen.paint(FAINT, " start");
        [edge, row, pen.paint(FAINT, &format!("{}{side}{end}", pen.glyph("└", "+")))]
    }

    /// One line across `row`, with the `content` of each cell.
    fn row(&self, row: u32, content: impl Fn(u32) -> Vec<(Ink, String)>) -> String {
        let cells = (0..self.layout.columns()).map(|column| self.layout.cell(Spot { row, column }));
        self.walled(cells.map(|cell| cell.map(&content).unwrap_or_default()))
    }

    fn walled(&self, cells: impl IntoIterator<Item = Vec<(Ink, String)>>) -> String {
        let pen = self.picture.pen;
        let wall = pen.paint(FAINT, pen.glyph("│", "|"));
        let cells = cells.into_iter().map(|parts| {
            let used: usize = parts.iter().map(|(_, text)| text.width()).sum();
            let painted: String = parts.iter().map(|(ink, text)| pen.paint(ink, text)).collect();
            format!("{painted}{}{wall}", " ".repeat(self.cell_width - used))
        });
        format!("{wall}{}", String::from_iter(cells))
    }

    /// The cell's number, then its pawns or else what it does.
    fn cell(&self, cell: u32) -> Vec<(Ink, String)> {
        let TerminalPicture { board, rules, outlines, pawns, pen, .. } = self.picture;
        let number = format!("{cell:>0$}", self.number_width);
        let here: Vec<&Pawn> = pawns.iter().filter(|pawn| pawn.cell == cell).collect();
        if !here.is_empty() {
            let pawns = crowd(&here, self.cell_width - number.len());
            return [(BOLD, number)].into_iter().chain(pawns).collect();
        }
        let has_rule = outlines.iter().any(|rule| rule.has_cell(cell));
        let (ink, sign) = match board.jump_from(cell) {
            Some(jump) if jump.is_snake() => (RED, format!("{}{}", pen.glyph("▼", "v"), jump.to())),
            Some(jump) => (GREEN, format!("{}{}", pen.glyph("▲", "^"), jump.to())),
            None if rules.skip_cells().binary_search(&cell).is_ok() => (YELLOW, " !".to_owned()),
            None if rules.again_cells().binary_search(&cell).is_ok() => (YELLOW, " +".to_owned()),
            None if cell == board.goal() && board.has_early_goal() => {
                (BOLD, pen.glyph(" ◆", " #").to_owned())
            }
            None if has_rule => (YELLOW, " ".to_owned()),
            None if cell == board.goal() => (BOLD, String::new()),
            None => (FAINT, String::new()),
        };
        let text = number + &sign;
        let star = (has_rule && text.width() < self.cell_width).then(|| (YELLOW, "*".to_owned()));
        [(ink, text)].into_iter().chain(star).collect()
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
