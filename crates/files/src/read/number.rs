//! Whole numbers as people and spreadsheets write them.

use ladders_board::Board;

use super::node::Field;
use crate::FileFault;
use crate::text::{narrow, quoted};

const GROUP_SEPARATORS: [char; 8] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotWhole {
    Text,
    Negative,
    Fraction,
    /// Such as `1.000`, which is one or a thousand.
    Ambiguous,
}

/// Reads `14`, `014`, `14.0`, `14,0`, `1.4e1`, `1,400`, `1 400`, `1_400` and `0xe`. A number
/// past the type's range is its maximum.
pub(crate) fn whole(text: &str) -> Result<u64, NotWhole> {
    let text = text.trim();
    if let Ok(plain) = text.parse() {
        return Ok(plain);
    }
    if !text.starts_with(|c: char| c.is_numeric() || "+-−'".contains(c)) || text.len() > 400 {
        return Err(NotWhole::Text);
    }
    let text = String::from_iter(text.chars().map(narrow));
    match text.strip_prefix(['-', '−']) {
        Some(rest) => unsigned(rest).and(Err(NotWhole::Negative)),
        // A spreadsheet marks a number that it keeps as text with an apostrophe.
        None => unsigned(text.strip_prefix(['+', '\'']).unwrap_or(&text).trim_end_matches('\'')),
    }
}

fn unsigned(text: &str) -> Result<u64, NotWhole> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) || text.ends_with(['_', ',']) {
        return Err(NotWhole::Text);
    }
    let text = text.replace('_', "");
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.strip_prefix(prefix) {
            return u64::from_str_radix(digits, radix).map_err(|_| NotWhole::Text);
        }
    }
    let value = ungrouped(&text)?.parse::<f64>().map_err(|_| NotWhole::Text)?;
    if value.is_finite() && value.fract() != 0.0 {
        Err(NotWhole::Fraction)
    } else {
        Ok(value as u64)
    }
}

/// `text` with no separators between its thousands, and a point before its decimals.
fn ungrouped(text: &str) -> Result<String, NotWhole> {
    if let Some(separator) = text.chars().find(|c| GROUP_SEPARATORS.contains(c)) {
        let is_point = |c| c != separator && matches!(c, '.' | ',');
        let (integer, decimals) = text.split_once(is_point).unwrap_or((text, ""));
        let groups = Vec::from_iter(integer.split(separator));
        let is_grouped = groups[0].len() <= 3
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|g| g.len() == 3 && g.bytes().all(|b| b.is_ascii_digit()));
        match (is_grouped, separator, groups.len(), decimals) {
            (true, '.', 2, "") => return Err(NotWhole::Ambiguous),
            (true, ..) => return Ok(format!("{}.{decimals}", groups.concat())),
            _ => {}
        }
    }
    Ok(text.replace(',', "."))
}

pub(crate) fn is_whole(text: &str) -> bool {
    whole(text).is_ok()
}

/// A length such as `+9` or `-7`.
pub(crate) fn signed(text: &str) -> Option<i64> {
    let digits = text.trim().trim_start_matches('\'').strip_prefix(['+', '-', '−'])?;
    let length = digits.starts_with(char::is_numeric).then(|| whole(digits).ok())??;
    Some(i64::from(u32::try_from(length).ok()?) * if text.contains(['-', '−']) { -1 } else { 1 })
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.chars().any(|c| narrow(c).is_ascii_digit())
}

/// A whole number, or a fault that calls for `wanted`.
pub(crate) fn expect(text: &str, wanted: &str) -> Result<u64, FileFault> {
    whole(text).map_err(|why| {
        let shown = quoted(text.trim());
        match why {
            NotWhole::Text => {
                let fault = FileFault::new(format!("{shown} is not {wanted}"));
                match retyped(text) {
                    Some(meant) => fault.with_help(format!("did you mean {meant}?")),
                    None => fault,
                }
            }
            NotWhole::Negative => FileFault::new(format!("{shown} is negative, so not {wanted}")),
            NotWhole::Fraction => FileFault::new(format!("{shown} is not a whole number")),
            NotWhole::Ambiguous => {
                FileFault::new(format!("the point in {shown} could mark decimals or thousands"))
                    .with_help("write the number with digits alone")
            }
        }
    })
}

pub(crate) fn cell(text: &str) -> Result<u32, FileFault> {
    u32::try_from(expect(text, "a cell number")?).map_err(|_| {
        let (shown, limit) = (quoted(text.trim()), Board::MAX_SIZE);
        FileFault::new(format!("{shown} is over the limit of {limit} cells"))
    })
}

/// The number that `text` is if letters were typed for the digits that they look like.
fn retyped(text: &str) -> Option<u32> {
    let digits = text.trim().chars().take(12).map(|c| match c {
        'l' | 'I' => '1',
        'o' | 'O' => '0',
        other => other,
    });
    String::from_iter(digits).parse().ok().filter(|_| has_digit(text))
}

/// Whether `text` begins with a date such as `2024-01-05` or `5/1/2024`.
pub(crate) fn is_date(text: &str) -> bool {
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    let parts = Vec::from_iter(day.splitn(4, ['-', '/', '.']));
    parts.len() == 3
        && parts.iter().all(|part| part.parse::<u16>().is_ok())
        && (parts[0].len() == 4 || parts[2].len() == 4 || day.contains('/'))
}

/// The words of `row` that have a digit: numbers, or attempts at them.
pub(crate) fn within(row: Field<'_>) -> Vec<Field<'_>> {
    let mut words = Vec::new();
    let mut start = None;
    let mut previous = [' ', ' '];
    let mut chars = row.text.char_indices().chain([(row.text.len(), ' ')]).peekable();
    while let Some((index, c)) = chars.next() {
        let is_before_digit = chars.peek().is_some_and(|(_, next)| next.is_numeric());
        let is_exponent = previous[0].is_numeric() && matches!(previous[1], 'e' | 'E');
        let is_sign = previous[1].is_whitespace() || ",;|([:=>".contains(previous[1]);
        let belongs = match c {
            '.' | '/' | '_' | '\'' => is_before_digit && previous[1].is_numeric(),
            '-' | '−' | '+' => is_before_digit && (is_exponent || is_sign),
            _ => c.is_alphanumeric(),
        };
        if belongs {
            start.get_or_insert(index);
        } else if let Some(start) = start.take().filter(|&start| has_digit(&row.text[start..index]))
        {
            words.push(Field { text: &row.text[start..index], at: row.at + start });
        }
        previous = [previous[1], c];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_whole_numbers_however_written() {
        let written = [
            "1400",
            " 01400 ",
            "+1400",
            "1400.0",
            "1400,00",
            "1.4E+03",
            "1,4e3",
            "1,400",
            "1 400",
            "1\u{a0}400",
            "1'400",
            "1_400",
            "1,400.00",
            "1.400,00",
            "１４００",
            "0x578",
            "'1400",
        ];
        for text in written {
            assert_eq!(whole(text), Ok(1400), "{text}");
        }
        assert_eq!(whole("1.000.000"), Ok(1_000_000));
        assert_eq!(whole("99999999999999999999999"), Ok(u64::MAX));
    }

    #[test]
    fn says_why_the_rest_are_not() {
        use NotWhole::*;
        #[rustfmt::skip]
        let cases = [
            ("", Text), ("3l", Text), ("inf", Text), ("NaN", Text), ("4 14", Text), ("1,2,3", Text),
            ("4-14", Text), ("-", Text), ("-1", Negative), ("14.5", Fraction), ("4,14", Fraction),
            ("1.400", Ambiguous), ("14.000", Ambiguous),
        ];
        for (text, why) in cases {
            assert_eq!(whole(text), Err(why), "{text}");
        }
    }
}
