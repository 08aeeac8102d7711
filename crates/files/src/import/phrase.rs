//! A row with no header above it: `4,14`, `17 -> 7`, `Snake from 17 to 7`, `4-14, 9-31`.

use std::iter::once;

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

/// The jumps in `line`, which has a digit.
pub(super) fn pairs(line: Field<'_>) -> Result<Vec<Pair<'_>>, FileFault> {
    if let Some(pair) = delimited(line).or_else(|| around_arrow(line)) {
        return Ok(vec![pair]);
    }
    let numbers = Vec::from_iter(number::within(line.text).into_iter().map(|it| line.part(it)));
    let mut unsigned = numbers.iter().filter(|it| number::signed(it.text).is_none());
    unsigned.try_for_each(|it| number::cell(it.text).map(drop))?;

    // The text before each number, and after the last.
    let starts = once(line.at).chain(numbers.iter().map(|it| it.at + it.text.len()));
    let ends = numbers.iter().map(|it| it.at).chain([line.at + line.text.len()]);
    let gaps = Vec::from_iter(starts.zip(ends).map(|(a, b)| &line.text[a - line.at..b - line.at]));
    // "1. 4 -> 14" and "Snake 2: 17 to 7" are numbered.
    let is_mark = |gap: &str| [". ", ") ", ": "].iter().any(|mark| gap.starts_with(mark));
    let first = usize::from(matches!(gaps[..], [_, a, b, _] if is_mark(a) && a != b));
    let (numbers, gaps) = (&numbers[first..], &gaps[first..]);

    let shown = quoted(line.text.trim());
    let refuse = |why: &str, help| Err(FileFault::new(format!("{shown} {why}")).with_help(help));
    let count = numbers.len();
    if count < 2 {
        return refuse("has one number, but a jump has a start and an end", WRITE_A_PAIR);
    }
    // "1,150 2,300" is one jump or two.
    let is_thousands = |index: usize| gaps[index] == "," && numbers[index].text.len() == 3;
    if count % 2 == 1
        || !gaps[1..count].windows(3).step_by(2).all(parts_pairs)
        || count == 4 && is_thousands(1) && is_thousands(3) && !line.text.contains(['(', '['])
    {
        let help = "put one jump on a line, or add a header that names the columns from and to";
        return refuse(&format!("has {count} numbers, and nothing says which make a jump"), help);
    }

    let lead = &line.text[..numbers[0].at - line.at];
    let (is_about_jumps, leading) =
        (has_arrow(line.text) || leads_jumps(lead), Label::within(lead).kind);
    let mut kind = leading.or(kind_in(lead)).or(kind_in(gaps[count]).filter(|_| count == 2));
    let mut pairs = Vec::new();
    for (&[a, b], &[outer, inner]) in numbers.as_chunks().0.iter().zip(gaps.as_chunks().0) {
        let outer = Label::within(outer);
        kind = leading.and(outer.kind).or(kind);
        let between = Label::of(inner).filter(|_| is_about_jumps && !inner.contains(['<', '←']));
        let Some(between) = between else {
            return refuse("could be a jump or a remark", WRITE_A_PAIR);
        };
        let oriented = match (outer.definite_end(), between.definite_end()) {
            (Some(a_end), Some(b_end)) => orient([(a, a_end), (b, b_end)], kind),
            (_, Some(End::From)) => None,
            _ => Some((a, b, kind.or(between.kind))),
        };
        let Some((from, to, kind)) = oriented else {
            return refuse("does not say which number is the start", WRITE_A_PAIR);
        };
        pairs.push(Pair { from, to, kind, distance: inner.matches(DELIMITERS).count() });
    }
    Ok(pairs)
}

/// "Big snake 17 7" is a jump, but "Snake board 1-100" and "Ages 3-8" may not be.
fn leads_jumps(lead: &str) -> bool {
    let last_word = lead.split_whitespace().next_back().and_then(Label::of);
    match (Label::of(lead), Label::within(lead)) {
        _ if !lead.contains(char::is_alphabetic) => true,
        (_, known) if known.names_both => lead.contains(':'),
        (Some(label), _) => label.names_jumps || label.end.is_some(),
        _ if kind_in(lead).is_some() => true,
        (_, known) => known.kind.is_some() && (lead.ends_with('(') || last_word.is_some()),
    }
}

/// The kind that "L " or " (snake)" names.
fn kind_in(gap: &str) -> Option<Kind> {
    kind_named(gap.trim_matches(|c: char| !c.is_alphabetic()))?
}

/// Whether the middle one of three `gaps` parts two pairs.
fn parts_pairs(gaps: &[&str]) -> bool {
    let gap = gaps[1];
    let binds =
        has_arrow(gap) || ["-", "–", "to", ":", "=", "+", "*", "×", "÷"].contains(&gap.trim());
    !binds && gap != gaps[0] && gap != gaps[2] && Label::of(gap).is_some()
}

/// Two fields that are numbers, among notes.
fn delimited(line: Field<'_>) -> Option<Pair<'_>> {
    let is_number = |text| !matches!(number::whole(text), Err(NotWhole::Text | NotWhole::Fraction));
    DELIMITERS.into_iter().filter(|&c| line.text.contains(c)).find_map(|delimiter| {
        let cells = split::row(line, Separator::Char(delimiter)).cells.into_iter().enumerate();
        let (numbers, notes): (Vec<_>, Vec<_>) = cells.partition(|(_, it)| is_number(it.text));
        let [(left, from), (right, to)] = numbers[..] else { return None };
        let mut notes = notes.iter().map(|(_, it)| it.text).filter(|it| !it.is_empty());
        let kind = notes.clone().find_map(|note| kind_named(note)?);
        notes.all(is_note).then_some(Pair { from, to, kind, distance: right - left })
    })
}

/// Whether a field holds neither a jump nor a part of one.
fn is_note(text: &str) -> bool {
    let is_word = text.starts_with(|c: char| !c.is_numeric() && !"-+([".contains(c));
    let names_an_end = Label::of(text).and_then(Label::definite_end).is_some();
    is_date(text) || number::within(text).len() <= usize::from(is_word) && !names_an_end
}

/// Two numbers that may have separators within them: `1,050 -> 2,000`.
fn around_arrow(line: Field<'_>) -> Option<Pair<'_>> {
    let mut marks = ARROWS.iter().chain(&[": ", " = ", " to "]);
    let (from, to) = marks.find_map(|mark| line.text.split_once(mark))?;
    let [from, to] =
        [from, to].map(|text| number::is_whole(text).then_some(Field { text, ..line }));
    Some(Pair { from: from?, to: to?, kind: None, distance: 0 })
}
