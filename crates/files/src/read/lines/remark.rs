//! Telling the lines that hold no jump from jumps that are written wrongly.

use super::phrase::{has_arrow, is_date, numbers};
use super::split::{self, DELIMITERS};
use crate::read::draft::Field;
use crate::read::key::{self, Key};
use crate::read::label::{Label, Word, words};
use crate::read::number;

/// Whether `row` is a comment, and not a spreadsheet's `#REF!` or a numbered `#1 4 14`.
pub(super) fn is_comment(row: Field<'_>) -> bool {
    let text = row.text.trim_start().trim_start_matches('"');
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let first = rest.split([' ', '\t', ';', '|', ',']).next().unwrap_or_default();
    let is_delimited = rest[first.len()..].starts_with(DELIMITERS);
    let is_field = is_delimited || first.contains(char::is_uppercase);
    let is_error = is_field && (first.ends_with(['!', '?']) || first == "N/A");
    // A column that is too narrow shows only hashes.
    let is_hashes = |field: &str| field.bytes().all(|byte| byte == b'#');
    let is_hidden = is_delimited
        && is_hashes(first)
        && (numbers(row).len() == 1
            || first.starts_with("###") && number::has_digit(rest)
            || split::filled(text).skip(1).any(is_hashes));
    let is_numbered = rest.starts_with(char::is_numeric) && numbers(row).len() == 3;
    !(is_error && (is_delimited || number::has_digit(rest))
        || is_hidden
        || is_numbered
        || is_unknown(text))
}

/// Whether `text` has only marks for values that are not known: "?,?" or "###,###".
pub(super) fn is_unknown(text: &str) -> bool {
    let is_mark = |field: &str| field.bytes().all(|byte| b"?#".contains(&byte));
    split::filled(text).count() > 1 && split::filled(text).all(is_mark)
}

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
        let (key, value, mark) =
            match text.char_indices().find(|(_, c)| "=:".contains(*c) || DELIMITERS.contains(c)) {
                Some((index, mark)) => (&text[..index], &text[index + 1..], mark),
                None => {
                    let index = text.find(char::is_numeric).or_else(|| text.rfind(' '))?;
                    (&text[..index], &text[index..], ' ')
                }
            };
        Some(Self { key: trim(key), value: trim(value), mark })
    }

    /// The key that it sets, unless it only begins like a setting: "Start here", "Start 4, end 14".
    pub fn setting(&self) -> Option<(Key, &'a str)> {
        let key = Key::of(self.key)?;
        let is_list = matches!(
            key,
            Key::WEIGHTS | Key::EXTRA_ROLL | Key::ENTRY | Key::SKIP_CELLS | Key::AGAIN_CELLS
        );
        let is_everyday_word =
            matches!(key, Key::NAME | Key::SIZE | Key::START | Key::DICE | Key::FINISH);
        let is_plain = self.value.starts_with(char::is_numeric)
            || key.choices().iter().any(|choice| choice.eq_ignore_ascii_case(self.value));
        let value = match self.mark {
            _ if key == Key::START && numbers(Field { text: self.value, at: 0 }).len() > 1 => None,
            // In an export this counts its own rows, not the dice.
            _ if self.key.eq_ignore_ascii_case("count") && self.mark != '=' => None,
            '=' | ':' => Some(self.value),
            ' ' => (key != Key::NAME && (is_plain || !is_everyday_word)).then_some(self.value),
            _ if is_list => Some(self.value),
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
        // These two may also begin a jump: "id: 3, from: 4, to: 14".
        let is_of_a_jump = matches!(&*key::squeezed(self.key), "id" | "source")
            && self.value.starts_with(char::is_numeric)
            && !number::is_whole(self.value);
        key::is_note(self.key) && !has_arrow(self.value) && !is_of_a_jump
    }

    /// Whether it was meant as a setting, though its key is unknown.
    pub fn is_misspelt(&self) -> bool {
        let is_close = Key::meant_by(self.key).is_some() && self.mark != ' ';
        Key::of(self.key).is_none()
            && Label::of(self.key).is_none()
            && (self.mark == '=' || is_close)
    }
}

/// Whether a line that has a digit is a title or a footer. "Family board 2024" is; "four,14" and
/// "Big ladder 4" are jumps gone wrong. Above a header, less is asked of a title.
pub(super) fn is_title(row: Field<'_>, is_above_header: bool) -> bool {
    let words = words(row.text);
    let alphabetic =
        words.iter().filter(|word| word.len() > 1 && !word.starts_with(char::is_numeric));
    let label = Label::within(row.text);
    let has_prose = alphabetic.clone().any(|word| word.len() > 2 && Word::of(word).is_none())
        || label.names_both;
    let lead = row.text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let starts_with_word = lead
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .is_some_and(|word| !number::has_digit(word));
    let number_fields = split::filled(row.text).filter(|text| number::is_whole(text)).count();
    let has_date = row.text.split([' ', '\t', ',', ';', '|', '"']).any(is_date);
    let is_shape = |field: &Field<'_>| field.text.contains(['x', 'X']) && field.text.len() > 2;
    let numbers = numbers(row).iter().filter(|field| !is_shape(field)).count();

    let is_like_a_jump = (label.kind.is_some() || label.definite_end().is_some()) && numbers > 0;

    if !has_prose || has_arrow(row.text) || number_fields > 1 {
        false
    } else if is_above_header {
        number_fields == 0 || starts_with_word && !is_like_a_jump
    } else if number_fields > 0 || is_like_a_jump && !has_date {
        false
    } else {
        let is_named = words.first().is_some_and(|word| key::is_wrapper(word));
        starts_with_word
            && (has_date || label.names_both && numbers <= 2 && !row.text.contains(':'))
            || numbers < 2 && (alphabetic.count() > 1 || is_named || numbers == 0)
    }
}
