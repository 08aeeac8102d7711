//! A matrix written as plain rows.

use super::remark;
use super::split::{self, DELIMITERS};
use crate::read::draft::Field;
use crate::read::{matrix, number};

pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_between = |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "\"()[]".contains(c);
    split::without_comment(text).split(is_between).filter(|cell| !cell.is_empty())
}

/// Whether most of the row is numbers or blanks; the rest are then slips, not a title.
pub(super) fn is_row(row: &Field<'_>) -> bool {
    let cells = cells(row.text);
    let plain =
        cells.clone().filter(|cell| matrix::is_blank(cell) || number::is_whole(cell)).count();
    plain > 1 && plain * 2 > cells.count() && !remark::is_comment(*row)
}

pub(super) fn is_matrix(text: &str) -> bool {
    let rows = || split::rows(text).filter(is_row).map(|row| cells(row.text));
    // Most files are not, and the first rows show it.
    rows().take(50).flatten().any(matrix::is_blank) && matrix::is_matrix(rows())
}
