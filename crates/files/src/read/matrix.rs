//! A board drawn as a grid: each cell holds where its jump leads, or a blank. Cell 1 is at the
//! bottom left, and the rows wind upwards.

use ladders_board::Jump;

use super::draft::{Draft, Written};
use super::node::Field;

pub(crate) fn is_blank(text: &str) -> bool {
    is_minus_one(text) || matches!(text.trim(), "0" | "0.0" | "." | "_" | "null")
}

fn is_minus_one(text: &str) -> bool {
    matches!(text.trim(), "-1" | "−1" | "-1.0" | "-1.")
}

/// Whether these rows are a matrix, and not jumps with some numbers beside them.
pub(crate) fn is_matrix<'a>(rows: impl Iterator<Item = impl Iterator<Item = &'a str>>) -> bool {
    let (mut height, mut cells, mut blanks, mut has_minus_one) = (0, 0, 0, false);
    for row in rows {
        height += 1;
        for text in row {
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

/// `rows` run from the top, and there is at least one.
pub(crate) fn read(rows: &[Vec<Field<'_>>], at: usize, draft: &mut Draft) {
    let width = rows[0].len();
    if draft.matrix.replace((rows.len(), width)).is_some() {
        return draft.fault(at, "there is a second matrix here, but a file holds one board");
    }
    if rows.len() * width > ladders_board::Board::MAX_SIZE as usize {
        // The size that this implies is refused with its limit.
        return;
    }
    for (level, row) in rows.iter().rev().enumerate() {
        if row.len() != width {
            let message = format!("this row has {} cells, but the first has {width}", row.len());
            draft.fault(row.first().map_or(at, |field| field.at), message);
            continue;
        }
        for (column, &field) in row.iter().enumerate().filter(|(_, field)| !is_blank(field.text)) {
            let along = if level % 2 == 0 { column + 1 } else { width - column };
            let from = (level * width + along) as u32;
            // A cell that leads to itself is another way to write a blank.
            if let Some(to) = draft.cell(field).filter(|&to| to != from) {
                draft.jumps.push(Written { jump: Jump::new(from, to), kind: None, at: field.at });
            }
        }
    }
}
