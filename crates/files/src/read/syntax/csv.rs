//! CSV and its kin, through the `csv` crate.

use csv::{ReaderBuilder, StringRecord};

use crate::read::node::{Field, MAX_LINE};
use crate::read::row::{self, DELIMITERS, Row, Separator};

/// The lines that decide the delimiter.
const SAMPLE: usize = 200;

/// Gives `take` each row for as long as it returns true. Returns whether it took them all, which
/// it cannot unless they are well-formed.
pub(crate) fn each_row(text: &str, mut take: impl FnMut(&Row<'_>) -> bool) -> bool {
    let sample = || text.lines().take(SAMPLE);
    let lines_with = |&c: &char| sample().filter(|line| line.contains(c)).count();
    let stated = sample().find_map(row::stated_separator).filter(char::is_ascii);
    let delimiter = stated.or(DELIMITERS.into_iter().rev().max_by_key(lines_with)).unwrap_or(',');
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter as u8);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), StringRecord::new());
    let mut end = 0;
    if text.lines().any(|line| line.len() > MAX_LINE) {
        return false;
    }
    // Text in memory has neither faults of input nor invalid UTF-8.
    while reader.read_record(&mut record).unwrap_or(false) {
        let written = text[end..reader.position().byte() as usize].trim_start_matches('\n');
        end = reader.position().byte() as usize;
        let line = Field { text: written.trim_end_matches('\n'), at: end - written.len() };
        let cells = record.iter().map(|text| Field { text: row::plain(text), at: line.at });
        let has_marks = written.contains(['"', '#', '/']);
        if written.len() > MAX_LINE
            || has_marks && !record.iter().all(is_sound)
            || !take(&Row { line, cells: cells.collect(), separator: Separator::Char(delimiter) })
        {
            return false;
        }
    }
    true
}

/// Whether a cell shows no stray quote, no quote after a space, and no comment.
fn is_sound(cell: &str) -> bool {
    !cell.lines().skip(1).any(row::looks_like_a_jump)
        && !cell.starts_with(" \"")
        && !["# ", "// "].iter().any(|mark| cell.get(1..).is_some_and(|it| it.contains(mark)))
}
