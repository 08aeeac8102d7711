//! The tree that JSON, TOML, YAML and pasted source are parsed into. Unlike the usual trees, it
//! keeps repeated keys, and the place of every value.

use std::borrow::Cow;

use crate::FileFault;

/// The deepest that lists and tables may nest.
pub(crate) const MAX_DEPTH: usize = 32;
/// The most values in a file: ten for each jump of the largest board.
pub(crate) const MAX_VALUES: usize = 10_000_000;
/// The most bytes in a line of a table, or in a text that holds a list.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// A fault of syntax comes with the byte that it is at.
pub(crate) type Parsed<T> = Result<T, (usize, FileFault)>;

/// Refuses the value at `at` if it lies too deep, or has too many values before it.
pub(crate) fn within_limits(depth: usize, values: usize, at: usize) -> Parsed<()> {
    let message = match (depth > MAX_DEPTH, values > MAX_VALUES) {
        (true, _) => format!("the nesting is over the limit of {MAX_DEPTH} levels"),
        (_, true) => format!("the file is over the limit of {MAX_VALUES} values"),
        _ => return Ok(()),
    };
    Err((at, FileFault::new(message)))
}

/// A piece of text, and the byte of the file that it is at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Field<'a> {
    /// `text` must be a slice of this field's.
    pub fn part(self, text: &'a str) -> Self {
        Self { text, at: self.at + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }
}

/// A value, and the byte of the file that it begins at.
#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    pub shape: Shape<'a>,
    pub at: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape<'a> {
    Null,
    /// A string, a number or a word: a number may be written as either of the others.
    Text(Cow<'a, str>),
    /// A number, a switch or a date of JSON or TOML, which only format 2 tells from a text.
    Bare(&'a str),
    List(Vec<Node<'a>>),
    Table(Vec<Entry<'a>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub at: usize,
    pub value: Node<'a>,
    /// Whether the key may come again, as in `dice.count` and `dice.sides`.
    pub is_partial: bool,
}

impl<'a> Shape<'a> {
    pub fn at(self, at: usize) -> Node<'a> {
        Node { shape: self, at }
    }
}

impl<'a> Entry<'a> {
    pub fn new(key: impl Into<Cow<'a, str>>, at: usize, value: Node<'a>) -> Self {
        Self { key: key.into(), at, value, is_partial: false }
    }

    /// The entry whose key was parsed as a value is.
    pub fn under(key: Node<'a>, value: Node<'a>) -> Self {
        match key.shape {
            Shape::Text(text) => Self::new(text, key.at, value),
            _ => Self::new(key.as_str().to_owned(), key.at, value),
        }
    }
}

impl<'a> Node<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>, at: usize) -> Self {
        Self { shape: Shape::Text(text.into()), at }
    }

    /// Its text, or a stand-in for a list or a table.
    pub fn as_str(&self) -> &str {
        match &self.shape {
            Shape::Null => "null",
            Shape::Text(text) => text,
            Shape::Bare(text) => text,
            Shape::List(_) => "[...]",
            Shape::Table(_) => "{...}",
        }
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self.shape, Shape::List(_) | Shape::Table(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List(_))
    }

    /// Its items, which only a list has.
    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = &self.shape { items } else { &[] }
    }

    /// Its entries, which only a table has.
    pub fn entries(&self) -> &[Entry<'a>] {
        if let Shape::Table(entries) = &self.shape { entries } else { &[] }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries().iter().map(|entry| &*entry.key)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// The items of a list, or the values of a table.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        self.items().iter().chain(self.entries().iter().map(|entry| &entry.value))
    }

    /// The value as one field of a row.
    pub fn field(&self) -> Field<'_> {
        Field { text: self.as_str(), at: self.at }
    }

    /// Whether it holds a list or a table.
    pub fn is_nested(&self) -> bool {
        self.children().any(|child| !child.is_scalar())
    }
}
