//! A table's header, and the rows under it.

use super::split::{self, DELIMITERS, Separator};
use crate::FileFault;
use crate::read::columns::Columns;
use crate::read::draft::{Draft, Field};
use crate::read::label::{End, Kind, Label, kind_named, words};
use crate::read::number;
use crate::text::quoted;

/// The most bytes in a header; a spreadsheet's 16,384 columns fit.
const MAX_HEADER: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Header {
    separator: Separator,
    columns: Columns,
    /// The number of columns, and of those up to the last that has a name.
    width: usize,
    named_width: usize,
    /// Whether a row that is laid out otherwise can be read as if there were no header.
    pub allows_plain_rows: bool,
}

/// How a row stands to the header above it.
pub(super) enum Fit<'a> {
    /// It has numbers for both ends of a jump.
    Jump(Vec<Field<'a>>),
    /// It has a digit in the column of an end.
    Part(Vec<Field<'a>>),
    /// It fills the columns of a jump, but with no number.
    Words(Vec<Field<'a>>),
    /// It is not laid out in these columns, or leaves them empty.
    Apart,
}

impl Header {
    /// The header that `row` is, if it names an end of a jump. The row `above` may group its
    /// columns under "Snakes" and "Ladders". `stated` is the separator of a `sep=` line.
    pub fn of(
        row: Field<'_>,
        above: Option<Field<'_>>,
        stated: Option<char>,
    ) -> Option<Result<Self, FileFault>> {
        if row.text.len() > MAX_HEADER {
            return None;
        }
        let chars = stated.into_iter().chain(DELIMITERS).chain([':']);
        let chars = chars.filter(|&c| row.text.contains(c)).map(Separator::Char);
        let mut fault = None;
        for separator in chars.chain([Separator::Gap, Separator::Space]) {
            let mut names = split::fields(row, separator);
            let is_spaced = !matches!(separator, Separator::Char(_));
            if is_spaced && names.first().is_some_and(|name| matches!(name.text, "#" | "//")) {
                names.remove(0);
            }
            let labels = Vec::from_iter(names.iter().map(|name| Label::of(name.text)));
            let unknown = labels.iter().filter(|label| label.is_none()).count();
            // "How to get to the top" is a sentence.
            if names.len() < 2
                || separator == Separator::Space && (unknown > 2 || is_sentence(&labels))
            {
                continue;
            }
            let columns = Columns::named(|label| {
                // Between spaces, "New board to print" would be a header.
                let label = if separator == Separator::Space { Label::of } else { label };
                let mut labels = Vec::from_iter(names.iter().map(|name| label(name.text)));
                if let Some(above) = above.filter(|_| !is_spaced) {
                    group(&mut labels, &split::fields(above, separator));
                }
                name_unnamed_ends(&mut labels, &names);
                labels
            });
            match columns {
                Some(Ok(columns)) => return Some(Ok(Self::new(separator, columns, &names))),
                Some(Err(found)) if separator != Separator::Space => fault = fault.or(Some(found)),
                _ => {}
            }
        }
        fault.map(Err)
    }

    fn new(separator: Separator, columns: Columns, names: &[Field<'_>]) -> Self {
        let named = (0..names.len()).filter(|&column| !names[column].text.is_empty());
        let named_width = named.clone().chain(columns.ends()).max().map_or(0, |last| last + 1);
        let has_notes = named.count() > columns.ends().chain(columns.types()).count();
        let allows_plain_rows = columns.are_in_order() && !has_notes;
        Self { separator, columns, width: names.len(), named_width, allows_plain_rows }
    }

    pub fn fit<'a>(&self, row: Field<'a>) -> Fit<'a> {
        let fields = split::fields(row, self.separator);
        let text = |column: usize| fields.get(column).map_or("", |field| field.text);
        let is_spaced = !matches!(self.separator, Separator::Char(_));
        // With spaces for separators, an empty field leaves no trace.
        let is_uneven = is_spaced && fields.len() != self.width;
        let ends = self.columns.ends().map(text);
        let is_lone_type =
            |column| kind_named(text(column)).is_some() && !Label::within(text(column)).is_plural;
        if fields.len() < 2 || is_uneven && self.allows_plain_rows {
            Fit::Apart
        } else if ends.clone().filter(|text| number::is_whole(text)).count() > 1 {
            Fit::Jump(fields)
        } else if ends.clone().any(number::has_digit) {
            Fit::Part(fields)
        } else if ends.filter(|text| !text.is_empty()).count() > 1
            || self.columns.types().any(is_lone_type)
        {
            Fit::Words(fields)
        } else {
            Fit::Apart
        }
    }

    pub fn sum_of_ends(&self, fields: &[Field<'_>]) -> f64 {
        let cell = |column| number::whole(fields.get::<usize>(column)?.text).ok();
        self.columns.ends().filter_map(cell).map(|number| number as f64).sum()
    }

    pub fn read(&self, fields: &[Field<'_>], at: usize, kind: Option<Kind>, draft: &mut Draft) {
        // Numbers after the last name may be a second jump, or the rest of "1,000".
        let stray = fields.iter().skip(self.named_width).find(|f| number::is_whole(f.text));
        if let Some(stray) = stray {
            let message = format!("{} stands in a column that has no name", quoted(stray.text));
            let help = "name the column, and write numbers without commas";
            return draft.fault_with_help(stray.at, message, help);
        }
        self.columns.read(fields, at, kind, draft);
    }
}

/// Whether `text` is such as "Column1,Column2", which a program writes for want of names.
pub(super) fn is_made_up(text: &str) -> bool {
    let is_numbered = |field| {
        matches!(&words(field)[..], [name, number] if number::is_whole(number)
            && ["column", "col", "field", "var", "v", "x"].contains(&&**name))
    };
    split::filled(text).count() > 1 && split::filled(text).all(is_numbered)
}

fn is_sentence(labels: &[Option<Label>]) -> bool {
    labels.iter().flatten().any(|label| *label == Label::default() || label.is_plural)
}

/// Gives each label the kind that is named above it, or above a column to its left.
fn group(labels: &mut [Option<Label>], above: &[Field<'_>]) {
    let kinds = Vec::from_iter(above.iter().map(|field| kind_named(field.text).flatten()));
    if !(kinds.contains(&Some(Kind::Snake)) && kinds.contains(&Some(Kind::Ladder))) {
        return;
    }
    let mut current = None;
    for (column, label) in labels.iter_mut().enumerate() {
        current = kinds.get(column).copied().flatten().or(current);
        if let Some(label) = label {
            label.kind = label.kind.or(current);
        }
    }
}

/// In "Snakes,,Ladders," each name stands over a start and an end.
fn name_unnamed_ends(labels: &mut Vec<Option<Label>>, names: &[Field<'_>]) {
    let is_empty = |column: usize| names.get(column).is_none_or(|name| name.text.is_empty());
    let kind = |column: usize| labels[column].filter(|label| label.is_heading())?.kind;
    let named = Vec::from_iter((0..names.len()).filter(|&column| !is_empty(column)));
    let [first, second] = named[..] else { return };
    let (Some(left), Some(right), true) = (kind(first), kind(second), is_empty(first + 1)) else {
        return;
    };
    labels.push(None);
    for (column, kind) in [(first, left), (second, right)] {
        let label = |end| Some(Label { kind: Some(kind), end: Some(end), ..Label::default() });
        (labels[column], labels[column + 1]) = (label(End::From), label(End::To));
    }
}
