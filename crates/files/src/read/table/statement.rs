//! A row that gives a key a value.

use crate::read::key::{self, Key};
use crate::read::label::{Label, words};
use crate::read::number;
use crate::read::row::{DELIMITERS, Row, has_arrow};

/// A line such as `size: 100`, `Size,100` or `size 100`.
pub(super) struct Statement<'a> {
    pub key: &'a str,
    pub value: &'a str,
    /// What stands between them; a space if nothing else does.
    pub mark: char,
}

impl<'a> Statement<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let trim = |text: &'a str| {
            text.trim_matches(|c: char| {
                c.is_whitespace() || DELIMITERS.contains(&c) || "\"*:".contains(c)
            })
        };
        let text = trim(text.trim_start_matches(['-', ' ']));
        text.chars().next().filter(|&c| c.is_alphabetic() || c == '_')?;
        let marked = text.char_indices().find(|(_, c)| "=:".contains(*c) || DELIMITERS.contains(c));
        let unmarked = || Some((text.find(char::is_numeric).or_else(|| text.rfind(' '))?, ' '));
        let (index, mark) = marked.or_else(unmarked)?;
        let (key, value) = text.split_at(index);
        Some(Self { key: trim(key), value: trim(value.strip_prefix('=').unwrap_or(value)), mark })
    }

    /// The key that it sets, unless it only begins like a setting: "Start here", "Start 4, end 14".
    pub fn setting(&self, row: &Row<'a>) -> Option<(Key, &'a str)> {
        let key = Key::of(self.key)?;
        let is_everyday_word =
            matches!(key, Key::NAME | Key::SIZE | Key::START | Key::DICE | Key::FINISH);
        let is_plain = self.value.starts_with(char::is_numeric)
            || key.choices().iter().any(|choice| choice.eq_ignore_ascii_case(self.value));
        let value = match self.mark {
            _ if key == Key::START && number::within(self.value).len() > 1 => None,
            // In an export this counts its own rows, not the dice.
            _ if self.key.eq_ignore_ascii_case("count") && self.mark != '=' => None,
            '=' | ':' => Some(self.value),
            ' ' => (key != Key::NAME && (is_plain || !is_everyday_word)).then_some(self.value),
            _ if key.takes_a_list() => Some(self.value),
            _ if key == Key::NAME
                && let [name, value, rest @ ..] = &row.cells[..]
                && !row.is_spaced()
                && name.text == self.key
                && rest.iter().all(|it| it.text.is_empty()) =>
            {
                Some(value.text)
            }
            // The fields after the value are notes, unless they have numbers or it is a header.
            mark => match self.value.split_once(mark) {
                Some((_, rest)) if key == Key::NAME || number::has_digit(rest) => None,
                Some((value, _)) => Some(value.trim_matches('"')),
                None => Some(self.value),
            },
        };
        Some((key, value?))
    }

    /// Whether it describes the file: "Exported: 2024-01-05".
    pub fn is_note(&self) -> bool {
        let is_of_a_jump = key::may_begin_a_jump(self.key)
            && self.value.starts_with(char::is_numeric)
            && !number::is_whole(self.value);
        key::is_note(self.key) && !has_arrow(self.value) && !is_of_a_jump
    }

    /// Whether it is such as "exact win: yes", which may be a rule that is not ours.
    pub fn is_foreign(&self) -> bool {
        self.mark == ':' && !self.value.is_empty() && words(self.key).split(' ').count() <= 3
    }

    /// Whether it was meant as a setting, though its key is unknown.
    pub fn is_misspelt(&self) -> bool {
        let is_close = Key::meant_by(self.key).is_some() && self.mark != ' ';
        Key::of(self.key).is_none()
            && Label::of(self.key).is_none()
            && (self.mark == '=' || is_close)
    }
}
