//! A board drawn as a grid: each cell holds where its jump leads, or a blank. Cell 1 is at the
//! bottom left, and the rows wind upwards.

use ladders_board::{Board, Jump};

use super::draft::{Draft, Written};
use super::node::Field;

const MINUS_ONE: [&str; 4] = ["-1", "−1", "-1.0", "-1."];

pub(crate) fn is_blank(cell: &str) -> bool {
    MINUS_ONE.contains(&cell) || matches!(cell, "0" | "0.0" | "." | "_" | "null")
}

/// How many rows there are, if they are a matrix and not jumps with some numbers beside them.
fn height<'a>(rows: impl Iterator<Item = impl Iterator<Item = Field<'a>>>) -> Option<usize> {
    let (mut height, mut cells, mut blanks, mut has_minus_one) = (0, 0, 0, false);
    for row in rows {
        height += 1;
        for text in row.map(|field| field.text.trim()) {
            cells += 1;
            blanks += usize::from(is_blank(text));
            has_minus_one |= MINUS_ONE.contains(&text);
        }
    }
    let is_square = cells == height * height;
    let is_sparse = blanks * 3 > cells;
    // Two rows of two may as well be two jumps.
    let is_matrix = match height {
        0 | 1 => false,
        _ if has_minus_one => {
            is_sparse && (is_square || cells > 2 * height) || is_square && height > 2
        }
        _ => is_sparse && is_square && height > 2,
    };
    is_matrix.then_some(height)
}

/// Reads `rows`, which run from the top, if they are a matrix, and says whether they are.
pub(crate) fn read<'a>(
    rows: impl Iterator<Item = impl Iterator<Item = Field<'a>> + Clone> + Clone,
    draft: &mut Draft,
) -> bool {
    let (Some(height), Some(first)) = (height(rows.clone()), rows.clone().flatten().next()) else {
        return false;
    };
    let (width, limit) = (rows.clone().next().map_or(0, Iterator::count), Board::MAX_SIZE);
    if height * width > limit as usize {
        draft.fault(first.at, format!("the matrix is over the limit of {limit} cells"));
        return true;
    } else if draft.matrix.replace((height, width)).is_some() {
        draft.fault(first.at, "there is a second matrix here, but a file holds one board");
        return true;
    }
    for (level, row) in (0..height).rev().zip(rows) {
        let cells = row.clone().count();
        if cells != width {
            let message = format!("this row has {cells} cells, but the first has {width}");
            draft.fault(row.clone().next().unwrap_or(first).at, message);
            continue;
        }
        for (column, field) in row.enumerate().filter(|(_, field)| !is_blank(field.text.trim())) {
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
