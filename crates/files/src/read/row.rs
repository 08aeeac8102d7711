//! A row of a table, or a line of text.

use super::node::Field;

/// What parts the cells of a table, the surest first: a comma may also lie within a number.
pub(crate) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
pub(crate) const SPACES: [Separator; 2] = [Separator::Gap, Separator::Space];
pub(crate) const ARROWS: [&str; 8] = ["-->", "->", "=>", "→", "⇒", "➔", "⟶", "↦"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Char(char),
    /// Two spaces or more.
    Gap,
    /// Any space, or an arrow.
    Space,
}

#[derive(Debug)]
pub(crate) struct Row<'a> {
    /// The row as it is written.
    pub line: Field<'a>,
    pub cells: Vec<Field<'a>>,
    pub separator: Separator,
}

impl Row<'_> {
    /// Whether spaces part its cells, so that an empty cell leaves no trace.
    pub fn is_spaced(&self) -> bool {
        !matches!(self.separator, Separator::Char(_))
    }
}

/// A cell without the `="..."` that keeps a spreadsheet from changing it, or Markdown's stress.
pub(crate) fn plain(text: &str) -> &str {
    let text = text.trim();
    let inner = text.strip_prefix('=').unwrap_or(text).strip_prefix('"');
    inner.and_then(|inner| inner.strip_suffix('"')).unwrap_or(text).trim_matches(['*', '`']).trim()
}

/// The cells that hold something, between any delimiters.
pub(crate) fn filled(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(DELIMITERS).map(|text| plain(text).trim_matches('"')).filter(|text| !text.is_empty())
}

pub(crate) fn has_arrow(text: &str) -> bool {
    ARROWS.iter().any(|arrow| text.contains(arrow))
}

/// The separator that a line such as `sep=;` names.
pub(crate) fn stated_separator(line: &str) -> Option<char> {
    let (key, value) = line.trim_start().trim_matches([' ', '"']).split_once('=')?;
    key.eq_ignore_ascii_case("sep").then(|| value.chars().next().unwrap_or('\t'))
}

/// Whether a line within quotes is rather a row, which a stray quote would swallow.
pub(crate) fn looks_like_a_jump(line: &str) -> bool {
    let (is_whole, mut words) = (super::number::is_whole, line.split_whitespace());
    line.split(DELIMITERS).filter(|text| is_whole(text)).count() > 1
        || words.clone().count() > 1 && words.all(is_whole)
}
