//! Cutting text that is not well-formed CSV into lines, and a line into cells.

use crate::read::node::Field;
use crate::read::number;
use crate::read::row::{ARROWS, DELIMITERS, Row, Separator, looks_like_a_jump, plain};

/// The most lines that a field in quotes may span.
const MAX_SPAN: usize = 50;

/// The lines of `text`, but that a field in quotes keeps its line ends.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Field<'_>> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (at, rest) = (next, text.get(next..).filter(|rest| !rest.is_empty())?);
        let line = rest.split('\n').next()?;
        let length = line.len() + continuation(line, &rest[line.len()..]);
        next += length + 1;
        Some(Field { text: &rest[..length], at })
    })
}

/// The length of the part of `after` that belongs to a field left open on `line`. A stray quote
/// must not swallow jumps, so that part may hold no line with two numbers as fields.
fn continuation(line: &str, after: &str) -> usize {
    let is_odd = |line: &str| line.matches('"').count() % 2 == 1;
    let opens = |(before, _): (&str, _)| {
        before.is_empty() || before.trim_end_matches(' ').ends_with(DELIMITERS)
    };
    if !is_odd(line) || !line.split_once('"').is_some_and(opens) {
        return 0;
    }
    let mut length = 0;
    for next in after.split('\n').skip(1).take(MAX_SPAN) {
        if looks_like_a_jump(next.split('"').next().unwrap_or_default()) {
            break;
        }
        length += next.len() + 1;
        if is_odd(next) {
            return length;
        }
    }
    0
}

/// The fields of `row`, trimmed and without their quotes.
pub(super) fn row(row: Field<'_>, separator: Separator) -> Row<'_> {
    let mut fields = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    let mut push = |start: usize, end: usize| {
        let text = plain(&row.text[start..end]);
        if matches!(separator, Separator::Char(_)) || !text.is_empty() {
            fields.push(Field { text, at: row.at + start });
        }
    };
    let has_quotes = row.text.matches('"').count().is_multiple_of(2);
    for (index, c) in row.text.char_indices() {
        is_quoted ^= c == '"' && has_quotes;
        let rest = &row.text[index..];
        let length = match separator {
            _ if is_quoted || index < start => None,
            Separator::Char(separator) => (c == separator).then(|| c.len_utf8()),
            Separator::Gap => rest.starts_with("  ").then_some(2),
            Separator::Space if c.is_whitespace() => Some(c.len_utf8()),
            Separator::Space => {
                ARROWS.iter().find(|arrow| rest.starts_with(**arrow)).map(|a| a.len())
            }
        };
        if let Some(length) = length {
            push(start, index);
            start = index + length;
        }
    }
    push(start, row.text.len());
    Row { line: row, cells: fields, separator }
}

/// `text` without a comment at its end.
pub(super) fn without_comment(text: &str) -> &str {
    let ends = [" # ", "\t# ", " // ", "\t// "].into_iter().filter_map(|mark| text.find(mark));
    let is_outside_fields = |&end: &usize| {
        let before = &text[..end];
        before.matches('"').count().is_multiple_of(2)
            && !before.contains('|')
            && number::has_digit(before)
    };
    &text[..ends.min().filter(is_outside_fields).unwrap_or(text.len())]
}
