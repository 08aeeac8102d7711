//! Telling the lines that hold no jump from jumps that are written wrongly.

use crate::read::key;
use crate::read::label::{Label, words};
use crate::read::number::{self, is_date};
use crate::read::row::{DELIMITERS, filled, has_arrow};

/// Whether `text` is a comment, and not a spreadsheet's `#REF!` or a numbered `#1 4 14`.
pub(crate) fn is_comment(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches('"');
    // In a table, ";14" is half a jump.
    if let Some(rest) = text.strip_prefix(';').map(|rest| rest.trim_start_matches(';')) {
        return (rest.starts_with(' ') || rest.contains('='))
            && !rest.contains(';')
            && !number::is_whole(rest);
    }
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let first = rest.split([' ', '\t', ';', '|', ',']).next().unwrap_or_default();
    let is_delimited = rest[first.len()..].starts_with(DELIMITERS);
    let is_field = is_delimited || first.contains(char::is_uppercase);
    let is_error = is_field && (first.ends_with(['!', '?']) || first == "N/A");
    // A column that is too narrow shows only hashes.
    let is_hashes = |field: &str| field.bytes().all(|byte| byte == b'#');
    let is_hidden = is_delimited
        && is_hashes(first)
        && (number::within(text).len() == 1
            || first.starts_with("###") && number::has_digit(rest)
            || filled(text).skip(1).any(is_hashes));
    let is_numbered = rest.starts_with(char::is_numeric) && number::within(text).len() == 3;
    !(is_error && (is_delimited || number::has_digit(rest))
        || is_hidden
        || is_numbered
        || is_unknown(text))
}

/// Whether `text` has only marks for values that are not known: "?,?" or "###,###".
pub(crate) fn is_unknown(text: &str) -> bool {
    let is_mark = |field: &str| field.bytes().all(|byte| b"?#".contains(&byte));
    filled(text).count() > 1 && filled(text).all(is_mark)
}

/// Whether a line that has a digit is a title or a footer. "Family board 2024" is; "four,14" and
/// "Big ladder 4" are jumps gone wrong. Above a header, less is asked of a title.
pub(crate) fn is_title(text: &str, is_above_header: bool) -> bool {
    let words = words(text);
    let alphabetic =
        words.split(' ').filter(|word| word.len() > 1 && !word.starts_with(char::is_numeric));
    let label = Label::within(text);
    let has_prose = alphabetic.clone().any(|word| word.len() > 2 && Label::of_word(word).is_none())
        || label.names_both;
    let lead = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let first = lead.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let starts_with_word = !number::has_digit(first);
    let number_fields = filled(text).filter(|text| number::is_whole(text)).count();
    let has_date = text.split([' ', '\t', ',', ';', '|', '"']).any(is_date);
    let is_shape = |word: &str| word.contains(['x', 'X']) && word.len() > 2;
    let numbers = number::within(text).iter().filter(|word| !is_shape(word)).count();

    let is_like_a_jump = (label.kind.is_some() || label.definite_end().is_some()) && numbers > 0;

    if !has_prose || has_arrow(text) || number_fields > 1 {
        false
    } else if is_above_header {
        number_fields == 0 || starts_with_word && !is_like_a_jump
    } else if number_fields > 0 || is_like_a_jump && !has_date {
        false
    } else {
        let is_named = words.split(' ').next().is_some_and(key::is_wrapper);
        starts_with_word && (has_date || label.names_both && numbers <= 2 && !text.contains(':'))
            || numbers < 2 && (alphabetic.count() > 1 || is_named || numbers == 0)
    }
}

/// Whether `text`, which has no digit, is a spreadsheet's errors or marks in place of numbers.
pub(crate) fn is_error(text: &str) -> bool {
    text.trim_start_matches(['"', ' ']).starts_with('#') || is_unknown(text)
}

/// Whether `text` begins as a row does that sums up the rows above it.
pub(super) fn is_total(text: &str) -> bool {
    let names =
        ["total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "average", "mean"];
    let first = filled(text).next().unwrap_or_default().split(':').next();
    first.is_some_and(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

/// Whether `text` is such as "Column1,Column2", which a program writes for want of names.
pub(super) fn is_made_up(text: &str) -> bool {
    let is_numbered = |field| {
        matches!(words(field).split_once(' '), Some(("column" | "col" | "field" | "var" | "v" | "x", n))
            if n.bytes().all(|byte| byte.is_ascii_digit()))
    };
    filled(text).count() > 1 && filled(text).all(is_numbered)
}

/// Whether a row of words right under a header only explains it: "cell,cell" or "(no.),(no.)".
pub(super) fn is_units(text: &str) -> bool {
    let is_unit = |field: &str| {
        field.starts_with(['(', '[']) || Label::of(field).is_some_and(|l| l.kind.is_none())
    };
    filled(text).all(is_unit) && !is_unknown(text)
}
