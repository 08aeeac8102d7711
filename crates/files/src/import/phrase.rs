//! A row with no header above it: `4,14`, `17 -> 7`, `Snake from 17 to 7`, `4-14, 9-31`.

use super::split;
use crate::FileFault;
use crate::read::columns::orient;
use crate::read::draft::Draft;
use crate::read::label::{End, Kind, Label, kind_named};
use crate::read::node::{Field, MAX_LINE};
use crate::read::number::{self, NotWhole, is_date};
use crate::read::row::{ARROWS, DELIMITERS, Separator, has_arrow};
use crate::text::quoted;

const WRITE_A_PAIR: &str = "write a jump as 4 -> 14, or begin the line with # if it is a remark";

#[derive(Debug)]
pub(super) struct Pair<'a> {
    pub from: Field<'a>,
    pub to: Field<'a>,
    pub kind: Option<Kind>,
    /// The number of delimiters between the two.
    pub distance: usize,
}

/// Reads a value of a tree that holds jumps as text: "17 -> 7".
pub(crate) fn read(field: Field<'_>, kind: Option<Kind>, draft: &mut Draft) {
    let pairs = match field.text {
        text if text.len() > MAX_LINE => Err(too_long()),
        text if number::has_digit(text) => pairs(field),
        text => Err(FileFault::new(format!("{} is not a jump", quoted(text)))),
    };
    for pair in pairs.map_err(|fault| draft.faults.add(field.at, fault)).unwrap_or_default() {
        let [from, to] = [pair.from, pair.to].map(|end| Field { at: field.at, ..end });
        draft.add_jump(from, to, pair.kind.or(kind));
    }
}

pub(super) fn too_long() -> FileFault {
    FileFault::new(format!("this line is over the limit of {} MiB", MAX_LINE >> 20))
}

/// The jumps in `row`, which has a digit.
pub(super) fn pairs(row: Field<'_>) -> Result<Vec<Pair<'_>>, FileFault> {
    if let Some(pair) = delimited(row).or_else(|| around_arrow(row)) {
        return Ok(vec![pair]);
    }
    let numbers = number::within(row);
    let before = |index: usize| {
        let start =
            index.checked_sub(1).map_or(0, |i| numbers[i].at + numbers[i].text.len() - row.at);
        &row.text[start..numbers[index].at - row.at]
    };
    // "1. 4 -> 14" and "Snake 2: 17 to 7" are numbered.
    let is_numbered =
        numbers.len() == 3 && [". ", ") ", ": "].iter().any(|mark| before(1).starts_with(mark));
    let first = usize::from(is_numbered && before(1) != before(2));
    let shown = quoted(row.text.trim());
    let refuse = |why: &str, help| Err(FileFault::new(format!("{shown} {why}")).with_help(help));

    let mut unsigned = numbers.iter().filter(|field| number::signed(field.text).is_none());
    if let Some(fault) = unsigned.find_map(|field| number::cell(field.text).err()) {
        return Err(fault);
    }
    let count = numbers.len() - first;
    if count < 2 {
        return refuse("has one number, but a jump has a start and an end", WRITE_A_PAIR);
    }
    let is_grouped = count.is_multiple_of(2)
        && (first + 2..numbers.len()).step_by(2).all(|next| {
            let gap = before(next);
            let is_wordless = Label::of(gap).is_some();
            is_wordless && gap != before(next + 1) && parts_pairs(gap, before(next - 1))
        });
    // "1,150 2,300" is one jump or two.
    let is_thousands = |index: usize| before(index) == "," && numbers[index].text.len() == 3;
    if !is_grouped
        || count == 4 && is_thousands(1) && is_thousands(3) && !row.text.contains(['(', '['])
    {
        let help = "put one jump on a line, or add a header that names the columns from and to";
        return refuse(&format!("has {count} numbers, and nothing says which make a jump"), help);
    }

    let lead = &row.text[..numbers[first].at - row.at];
    let opening = Label::within(lead);
    let last = numbers[numbers.len() - 1];
    let tail =
        row.text[last.at + last.text.len() - row.at..].trim_matches(|c: char| !c.is_alphabetic());
    let letter = || kind_named(lead.trim_matches(|c: char| !c.is_alphabetic())).flatten();
    // "Big snake 17 7" is a jump, but "Snake board 1-100" and "Ages 3-8" may not be.
    let is_about_jumps = match Label::of(lead) {
        _ if !lead.contains(char::is_alphabetic) || has_arrow(row.text) => true,
        _ if opening.names_both => lead.contains(':'),
        Some(label) => label.names_jumps || label.end.is_some(),
        None => {
            let is_call = lead.ends_with('(');
            let last_word = lead.split_whitespace().next_back().and_then(Label::of);
            opening.kind.is_some() && (is_call || last_word.is_some()) || letter().is_some()
        }
    };
    let mut kind =
        opening.kind.or_else(letter).or_else(|| kind_named(tail).filter(|_| count == 2)?);
    let is_led_by_kind = opening.kind.is_some();

    let mut pairs = Vec::new();
    for index in (first..numbers.len()).step_by(2) {
        let (outer, inner) = (Label::within(before(index)), before(index + 1));
        if is_led_by_kind {
            kind = outer.kind.or(kind);
        }
        let Some(between) =
            Label::of(inner).filter(|_| is_about_jumps && !inner.contains(['<', '←']))
        else {
            return refuse("could be a jump or a remark", WRITE_A_PAIR);
        };
        let (a, b) = (numbers[index], numbers[index + 1]);
        let named = outer.definite_end().zip(between.definite_end());
        let (from, to, kind) = match named.map(|(x, y)| orient([(a, x), (b, y)], kind)) {
            Some(Some(oriented)) => oriented,
            None if between.definite_end().is_none_or(|end| end != End::From) => {
                (a, b, kind.or(between.kind))
            }
            _ => return refuse("does not say which number is the start", WRITE_A_PAIR),
        };
        pairs.push(Pair { from, to, kind, distance: inner.matches(DELIMITERS).count() });
    }
    Ok(pairs)
}

/// Whether `gap` parts two pairs, when `inner` is the gap within the first.
fn parts_pairs(gap: &str, inner: &str) -> bool {
    let binds = has_arrow(gap)
        || matches!(gap.trim(), "-" | "–" | "to" | ":" | "=" | "+" | "*" | "×" | "÷");
    !binds && gap != inner
}

/// Two fields that are numbers, among notes.
fn delimited(row: Field<'_>) -> Option<Pair<'_>> {
    DELIMITERS.into_iter().filter(|&c| row.text.contains(c)).find_map(|delimiter| {
        let fields = split::row(row, Separator::Char(delimiter)).cells;
        let (mut numbers, mut kind) = (Vec::new(), None);
        for (column, field) in fields.iter().enumerate().filter(|(_, field)| !field.text.is_empty())
        {
            if matches!(
                number::whole(field.text),
                Ok(_) | Err(NotWhole::Ambiguous | NotWhole::Negative)
            ) {
                numbers.push(column);
            } else if is_note(*field) {
                kind = kind.or_else(|| kind_named(field.text)?);
            } else {
                return None;
            }
        }
        let [from, to] = numbers[..] else { return None };
        Some(Pair { from: fields[from], to: fields[to], kind, distance: to - from })
    })
}

/// Whether a field holds neither a jump nor a part of one.
fn is_note(field: Field<'_>) -> bool {
    let numbers = number::within(field);
    is_date(field.text)
        || numbers.len() < 2
            && field
                .text
                .starts_with(|c: char| !c.is_numeric() && !"-+([".contains(c) || numbers.is_empty())
            && Label::of(field.text).is_none_or(|label| label.definite_end().is_none())
}

/// Two numbers that may have separators within them: `1,050 -> 2,000`.
fn around_arrow(row: Field<'_>) -> Option<Pair<'_>> {
    let (from, to) =
        ARROWS.iter().chain(&[": ", " = ", " to "]).find_map(|mark| row.text.split_once(mark))?;
    let [from, to] = [from, to].map(|text| Field { text, at: row.at });
    (number::is_whole(from.text) && number::is_whole(to.text)).then_some(Pair {
        from,
        to,
        kind: None,
        distance: 0,
    })
}
