//! Whole numbers as people and spreadsheets write them.

use ladders_board::Board;

use crate::FileFault;
use crate::text::{narrow, quoted};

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
    if let Ok(plain) = text.trim_ascii().parse() {
        return Ok(plain);
    }
    let text = text.trim();
    if !text.starts_with(|c: char| c.is_numeric() || "+-−'".contains(c)) || text.len() > 400 {
        return Err(NotWhole::Text);
    }
    let text = String::from_iter(text.chars().map(narrow));
    // A spreadsheet marks a number that it keeps as text with an apostrophe.
    let plain = text.strip_prefix(['+', '\'']).unwrap_or(&text).trim_end_matches('\'');
    let negative = text.strip_prefix(['-', '−']);
    let digits = negative.unwrap_or(plain);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) || digits.ends_with(['_', ',']) {
        return Err(NotWhole::Text);
    }
    let value = written::unsigned(&digits.replace('_', "")).unwrap_or(Err(NotWhole::Text))?;
    if negative.is_some() { Err(NotWhole::Negative) } else { Ok(value) }
}

peg::parser!(grammar written() for str {
    pub rule unsigned() -> Result<u64, NotWhole>
        = radix:("0x" { 16 } / "0o" { 8 } / "0b" { 2 }) digits:$([_]*)
          { u64::from_str_radix(digits, radix).or(Err(NotWhole::Text)) }
        / lead() "." digit()*<3> ![_] { Err(NotWhole::Ambiguous) }
        / lead:$(lead()) mark:group_mark() groups:($(digit()*<3>) ++ [c if c == mark])
          decimals:(![_] { "" } / ![c if c == mark] ['.' | ','] rest:$([_]*) { rest })
          { decimal(&format!("{lead}{}.{decimals}", groups.concat())) }
        / text:$([_]*) { decimal(&text.replace(',', ".")) }
    rule lead() = ['1'..='9'] digit()*<,2>
    rule group_mark() -> char = [',' | '.' | ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’']
    rule digit() = ['0'..='9']

    pub rule words() -> Vec<&'input str>
        = first:signed()? rest:next_word()* [_]* { first.into_iter().chain(rest).collect() }
    rule next_word() -> &'input str
        = (!word() !(opener() signed()) [_])* it:(word() / opener() it:signed() { it }) { it }
    rule opener() = [c if c.is_whitespace() || ",;|([:=>".contains(c)]
    rule signed() -> &'input str = $(sign() &numeral() word())
    rule word() -> &'input str = $((numeral() joint() &numeral() / [c if c.is_alphanumeric()])+)
    rule joint() = ['.' | '/' | '_' | '\''] / ['e' | 'E'] sign()
    rule sign() = ['-' | '−' | '+']
    rule numeral() = [c if c.is_numeric()]
});

fn decimal(text: &str) -> Result<u64, NotWhole> {
    let value = text.parse::<f64>().or(Err(NotWhole::Text))?;
    if value.is_finite() && value.fract() != 0.0 {
        Err(NotWhole::Fraction)
    } else {
        Ok(value as u64)
    }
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
        let fault = FileFault::new(match why {
            NotWhole::Text => format!("{shown} is not {wanted}"),
            NotWhole::Negative => format!("{shown} is negative, so not {wanted}"),
            NotWhole::Fraction => format!("{shown} is not a whole number"),
            NotWhole::Ambiguous => format!("the point in {shown} could mark decimals or thousands"),
        });
        match (why, retyped(text)) {
            (NotWhole::Ambiguous, _) => fault.with_help("write the number with digits alone"),
            (_, Some(meant)) => fault.with_help(format!("did you mean {meant}?")),
            (_, None) => fault,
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
    let digits = String::from_iter(text.trim().chars().take(12)).replace(['l', 'I'], "1");
    digits.replace(['o', 'O'], "0").parse().ok().filter(|_| has_digit(text))
}

/// Whether `text` begins with a date such as `2024-01-05` or `5/1/2024`.
pub(crate) fn is_date(text: &str) -> bool {
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    let parts = Vec::from_iter(day.splitn(4, ['-', '/', '.']));
    parts.len() == 3
        && parts.iter().all(|part| part.parse::<u16>().is_ok())
        && (parts[0].len() == 4 || parts[2].len() == 4 || day.contains('/'))
}

/// The words of `text` that have a digit: numbers, or attempts at them.
pub(crate) fn within(text: &str) -> Vec<&str> {
    let mut words = written::words(text).unwrap_or_default();
    words.retain(|word| has_digit(word));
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
