//! A matrix written as plain rows.

use super::split;
use crate::read::draft::Draft;
use crate::read::node::{Field, MAX_LINE};
use crate::read::row::{DELIMITERS, SPACES, Separator};
use crate::read::table::header::Header;
use crate::read::table::remark;
use crate::read::{matrix, number};

const FIRST_LINES: usize = 200;

pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_between = |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "\"()[]".contains(c);
    split::without_comment(text).split(is_between).filter(|cell| !cell.is_empty())
}

/// Whether most of the row is numbers or blanks; the rest are then slips, not a title.
pub(super) fn is_row(row: &Field<'_>) -> bool {
    let plain = cells(row.text).filter(|it| matrix::is_blank(it) || number::is_whole(it)).count();
    plain > 1 && plain * 2 > cells(row.text).count() && !remark::is_comment(row.text)
}

/// Reads the rows of the matrix in `text`, and says whether there is one.
pub(super) fn read<'a>(text: &'a str, draft: &mut Draft) -> bool {
    let rows = split::lines(text).take_while(|row| row.text.len() <= MAX_LINE);
    // Most files are not, and their first lines show it.
    let first = rows.clone().take(FIRST_LINES);
    let is_header = |line| {
        let marks = DELIMITERS.map(Separator::Char).into_iter().chain(SPACES);
        marks.filter_map(|it| Header::of(&split::row(line, it), &[], draft)).any(|it| it.is_ok())
    };
    let fields = |row: Field<'a>| cells(row.text).map(move |text| Field { text, ..row });
    first.clone().filter(is_row).flat_map(|row| cells(row.text)).any(matrix::is_blank)
        && !first.take_while(|row| !is_row(row)).any(is_header)
        && matrix::read(rows.filter(is_row).map(fields), draft)
}
