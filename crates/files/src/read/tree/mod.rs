//! Text with a structure of its own: JSON, TOML, simple YAML, and the literals of programming
//! languages.
//!
//! One parser reads them all, because people mix them, and because it must keep what the usual
//! parsers drop or stop at: repeated keys, and the place of every value.

mod literal;
mod note;
mod scanner;
mod statement;
mod walk;

use std::borrow::Cow;

pub(super) use statement::parse;
pub(super) use walk::read;

use super::draft::Field;

/// A value, and the byte of the file that it begins at.
#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub shape: Shape<'a>,
    pub at: usize,
}

#[derive(Debug)]
pub(crate) enum Shape<'a> {
    Null,
    /// A string, a number or a word: a number may be written as either of the others.
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Table(Vec<Entry<'a>>),
}

#[derive(Debug)]
pub(crate) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub at: usize,
    pub value: Node<'a>,
    /// Whether the key may come again, as in `dice.count` and `dice.sides`.
    pub is_partial: bool,
}

impl<'a> Node<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>, at: usize) -> Self {
        Self { shape: Shape::Text(text.into()), at }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.shape {
            Shape::Null => Some("null"),
            Shape::Text(text) => Some(text),
            Shape::List(_) | Shape::Table(_) => None,
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Shape::List(items) = &self.shape { Some(items) } else { None }
    }

    /// The value as one field of a row.
    fn field(&self) -> Field<'_> {
        let stand_in = if self.items().is_some() { "[...]" } else { "{...}" };
        Field { text: self.as_text().unwrap_or(stand_in), at: self.at }
    }

    /// Whether it holds a list or a table.
    fn is_nested(&self) -> bool {
        match &self.shape {
            Shape::List(items) => items.iter().any(|item| item.as_text().is_none()),
            Shape::Table(entries) => entries.iter().any(|entry| entry.value.as_text().is_none()),
            Shape::Null | Shape::Text(_) => false,
        }
    }
}

/// Whether `text`, which parses as `root`, says more as a tree. As lines, its headings in comments
/// count, "Snake: (17, 7)" may come many times, and "4 = 14 (ladder)" has a note.
pub(super) fn is_more_than_lines(root: &Node<'_>, text: &str) -> bool {
    let is_aside = |(at, _)| {
        text[..at].ends_with(": ") || text[..at].trim_end_matches(' ').ends_with(char::is_numeric)
    };
    text[root.at..].starts_with('{') || root.is_nested() && !text.match_indices('(').any(is_aside)
}

/// Whether `text` is plainly meant as a tree, so that a fault of syntax is reported, and what
/// can be made out of its lines is not taken for the board.
pub(super) fn is_expected(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        let Some(mark) = line.find(['=', ':', '{', '[']) else { return false };
        let (head, rest) = (&line[..mark], line[mark + 1..].trim_start());
        let is_row = head.contains([',', ';', '|', '\t']) && !head.contains('<');
        if is_row || head.starts_with('#') || head.starts_with("//") {
            return false;
        }
        match line.as_bytes()[mark] {
            b'=' if head.eq_ignore_ascii_case("sep") || rest.starts_with('>') => false,
            b'=' if !head.contains(char::is_alphabetic) => false,
            b'=' => rest.contains(['{', '[', '(']) || rest.starts_with(['"', '\'']),
            b':' => rest.starts_with(['{', '[']) || rest.ends_with(['{', '[']),
            b'{' => head.is_empty() || rest.is_empty(),
            _ if !head.is_empty() => rest.contains('='),
            _ => !rest.starts_with(char::is_alphabetic) || matches!(rest, "dice]" | "rules]"),
        }
    })
}
