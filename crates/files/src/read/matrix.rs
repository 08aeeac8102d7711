//! A board drawn as a grid: each cell holds where its jump leads, or a blank. Cell 1 is at the
//! bottom left, and the rows wind upwards.

use ladders_board::{Board, Jump};

use super::draft::{Draft, Written};
use super::node::Field;

pub(crate) fn is_blank(text: &str) -> bool {
    is_minus_one(text) || matches!(text.trim(), "0" | "0.0" | "." | "_" | "null")
}

fn is_minus_one(text: &str) -> bool {
    matches!(text.trim(), "-1" | "−1" | "-1.0" | "-1.")
}

/// Whether these rows are a matrix, and not jumps with some numbers beside them.
fn is_matrix<'a>(rows: impl Iterator<Item = impl Iterator<Item = Field<'a>>>) -> bool {
    let (mut height, mut cells, mut blanks, mut has_minus_one) = (0, 0, 0, false);
    for row in rows {
        height += 1;
        for Field { text, .. } in row {
            cells += 1;
            blanks += usize::from(is_blank(text));
            has_minus_one |= is_minus_one(text);
        }
    }
    let is_square = cells == height * height;
    let is_sparse = blanks * 3 > cells;
    // Two rows of two may as well be two jumps.
    match height {
        0 | 1 => false,
        _ if has_minus_one => {
            is_sparse && (is_square || cells > 2 * height) || is_square && height > 2
        }
        _ => is_sparse && is_square && height > 2,
    }
}

/// Reads `rows`, which run from the top, if they are a matrix, and says whether they are.
pub(crate) fn read<'a>(
    rows: impl Iterator<Item = impl Iterator<Item = Field<'a>> + Clone> + Clone,
    draft: &mut Draft,
) -> bool {
    let first = rows.clone().flatten().next();
    let Some(first) = first.filter(|_| is_matrix(rows.clone())) else { return false };
    let (height, width) = (rows.clone().count(), rows.clone().next().map_or(0, Iterator::count));
    if draft.matrix.replace((height, width)).is_some() {
        draft.fault(first.at, "there is a second matrix here, but a file holds one board");
        return true;
    }
    // A matrix that is too large is refused for the size that it implies.
    let rows = rows.take_while(|_| height * width <= Board::MAX_SIZE as usize);
    for (level, row) in (0..height).rev().zip(rows) {
        let cells = row.clone().count();
        if cells != width {
            let message = format!("this row has {cells} cells, but the first has {width}");
            draft.fault(row.clone().next().unwrap_or(first).at, message);
            continue;
        }
        for (column, field) in row.enumerate().filter(|(_, field)| !is_blank(field.text)) {
            let along = if level % 2 == 0 { column + 1 } else { width - column };
            let from = (level * width + along) as u32;
            // A cell that leads to itself is another way to write a blank.
            if let Some(to) = draft.cell(field).filter(|&to| to != from) {
                draft.jumps.push(Written { jump: Jump::new(from, to), kind: None, at: field.at });
            }
        }
    }
    true
}
