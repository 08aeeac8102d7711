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

/// The cells of `line`, trimmed and without their quotes.
pub(super) fn row(line: Field<'_>, separator: Separator) -> Row<'_> {
    let has_quotes = line.text.matches('"').count().is_multiple_of(2);
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (index, c) in line.text.char_indices() {
        is_quoted ^= c == '"' && has_quotes;
        let rest = &line.text[index..];
        let length = match separator {
            _ if is_quoted || index < start => None,
            Separator::Char(separator) => (c == separator).then(|| c.len_utf8()),
            Separator::Gap => rest.starts_with("  ").then_some(2),
            Separator::Space if c.is_whitespace() => Some(c.len_utf8()),
            Separator::Space => ARROWS.into_iter().find(|it| rest.starts_with(it)).map(str::len),
        };
        if let Some(length) = length {
            cells.push(line.part(plain(&line.text[start..index])));
            start = index + length;
        }
    }
    cells.push(line.part(plain(&line.text[start..])));
    cells.retain(|cell| matches!(separator, Separator::Char(_)) || !cell.text.is_empty());
    Row { line, cells, separator }
}

/// `text` without a comment at its end.
pub(super) fn without_comment(text: &str) -> &str {
    let is_mark = |&at: &usize| {
        text[..at].ends_with([' ', '\t'])
            && ["# ", "// "].iter().any(|it| text[at..].starts_with(it))
    };
    let end = text.match_indices(['#', '/']).map(|(at, _)| at).find(is_mark).map(|at| at - 1);
    let is_outside_fields = |&end: &usize| {
        let before = &text[..end];
        before.matches('"').count().is_multiple_of(2)
            && !before.contains('|')
            && number::has_digit(before)
    };
    &text[..end.filter(is_outside_fields).unwrap_or(text.len())]
}
