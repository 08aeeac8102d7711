//! A table's header, and the rows under it.

use crate::FileFault;
use crate::read::columns::Columns;
use crate::read::draft::Draft;
use crate::read::label::{End, Kind, Label, kind_named};
use crate::read::number;
use crate::read::row::{self, Row, Separator};
use crate::text::quoted;

/// The most bytes in a header; a spreadsheet's 16,384 columns fit.
const MAX_HEADER: usize = 1 << 16;

#[derive(Debug)]
pub(crate) struct Header {
    columns: Columns,
    /// The number of columns, and of those up to the last that has a name.
    width: usize,
    named_width: usize,
    /// The names of the columns that hold no part of a jump.
    pub notes: Vec<String>,
    /// Whether a row that is laid out otherwise can be read as if there were no header.
    pub allows_plain_rows: bool,
}

/// How a row stands to the header above it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    /// It has numbers for both ends of a jump, or is the next in a list of every cell.
    Jump,
    /// It has a digit in the column of an end.
    Part,
    /// It fills the columns of a jump, but with no number.
    Words,
    /// It is not laid out in these columns, or leaves them empty.
    Apart,
}

/// Whether a line could be a header, however its cells are parted.
pub(crate) fn could_be(text: &str) -> bool {
    text.len() <= MAX_HEADER
        && !row::filled(text).flat_map(|cell| cell.split([' ', ':', '='])).any(number::is_whole)
}

impl Header {
    /// The header that `row` is, if it names an end of a jump. `groups` are the kinds that the row
    /// above names, as in "Snakes,,Ladders,".
    pub fn of(
        row: &Row<'_>,
        groups: &[Option<Kind>],
        draft: &Draft,
    ) -> Option<Result<Self, FileFault>> {
        let mut names = Vec::from_iter(row.cells.iter().map(|cell| cell.text));
        if row.is_spaced() && matches!(names.first(), Some(&("#" | "//"))) {
            names.remove(0);
        }
        let by_space = row.separator == Separator::Space;
        if names.len() < 2 || by_space && !draft.jump_keys.are_given() && is_sentence(&names) {
            return None;
        }
        let columns = Columns::named(&names, draft, |labels| {
            group(labels, if row.is_spaced() { &[] } else { groups });
            name_unnamed_ends(labels, &names);
        });
        Some(columns.filter(|columns| columns.is_ok() || !by_space)?.map(|columns| {
            let named = names.iter().rposition(|name| !name.is_empty());
            let named_width =
                named.into_iter().chain(columns.ends()).max().map_or(0, |last| last + 1);
            let notes = Vec::from_iter(columns.others(&names).map(|(_, name)| name.to_owned()));
            let allows_plain_rows = columns.are_in_order() && notes.is_empty();
            Self { columns, width: names.len(), named_width, notes, allows_plain_rows }
        }))
    }

    /// `rows_before` counts the rows between the header and this one.
    pub fn fit(&self, row: &Row<'_>, rows_before: usize) -> Fit {
        let text = |column: usize| row.cells.get(column).map_or("", |cell| cell.text);
        let is_uneven = row.is_spaced() && row.cells.len() != self.width;
        let ends = self.columns.ends().map(text);
        let is_number = |text: &&str| number::is_whole(text) || number::signed(text).is_some();
        // Its word may be "Start" or "Finish", which would otherwise be a setting.
        let is_next_cell = || {
            row.cells.len() > 2
                && self.width > 2
                && ends.clone().any(|it| number::whole(it) == Ok(rows_before as u64 + 1))
        };
        let is_lone_type =
            |column| kind_named(text(column)).is_some() && !Label::within(text(column)).is_plural;
        if row.cells.len() < 2 || is_uneven && self.allows_plain_rows {
            Fit::Apart
        } else if ends.clone().filter(is_number).count() > 1 || is_next_cell() {
            Fit::Jump
        } else if ends.clone().any(number::has_digit) {
            Fit::Part
        } else if ends.filter(|text| !text.is_empty()).count() > 1
            || self.columns.types().any(is_lone_type)
        {
            Fit::Words
        } else {
            Fit::Apart
        }
    }

    /// The sum of the ends in `row`.
    pub fn sum(&self, row: &Row<'_>) -> f64 {
        let cell = |column| number::whole(row.cells.get::<usize>(column)?.text).ok();
        self.columns.ends().filter_map(cell).map(|number| number as f64).sum()
    }

    pub fn read(&self, row: &Row<'_>, kind: Option<Kind>, draft: &mut Draft) {
        // Numbers after the last name may be a second jump, or the rest of "1,000".
        let stray = row.cells.iter().skip(self.named_width).find(|it| number::is_whole(it.text));
        if let Some(stray) = stray {
            let message = format!("{} stands in a column that has no name", quoted(stray.text));
            let help = "name the column, and write numbers without commas";
            return draft.fault_with_help(stray.at, message, help);
        }
        self.columns.read(&row.cells, row.line.at, kind, draft);
    }
}

/// "How to get to the top" is no header.
fn is_sentence(words: &[&str]) -> bool {
    let labels = Vec::from_iter(words.iter().filter_map(|word| Label::of(word)));
    words.len() - labels.len() > 2
        || labels.iter().any(|it| *it == Label::default() || it.is_plural)
}

/// Gives each label the kind that is named above it, or above a column to its left.
fn group(labels: &mut [Option<Label>], kinds: &[Option<Kind>]) {
    if !(kinds.contains(&Some(Kind::Snake)) && kinds.contains(&Some(Kind::Ladder))) {
        return;
    }
    let mut current = None;
    for (column, label) in labels.iter_mut().enumerate() {
        current = kinds.get(column).copied().flatten().or(current);
        label.iter_mut().for_each(|label| label.kind = label.kind.or(current));
    }
}

/// In "Snakes,,Ladders," each name stands over a start and an end.
fn name_unnamed_ends(labels: &mut Vec<Option<Label>>, names: &[&str]) {
    let kind = |column: usize| labels[column].filter(|label| label.is_heading())?.kind;
    let named = Vec::from_iter((0..names.len()).filter(|&column| !names[column].is_empty()));
    let [first, second] = named[..] else { return };
    let (Some(left), Some(right), true) = (kind(first), kind(second), second > first + 1) else {
        return;
    };
    labels.push(None);
    for (column, kind) in [(first, left), (second, right)] {
        let label = |end| Some(Label { kind: Some(kind), end: Some(end), ..Label::default() });
        (labels[column], labels[column + 1]) = (label(End::From), label(End::To));
    }
}
