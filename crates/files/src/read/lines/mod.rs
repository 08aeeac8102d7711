//! Text that is read a line at a time: tables, lists of jumps, counted lists and matrices.
//!
//! A line with a digit is a jump, a setting, a count or plainly a remark; otherwise it is a
//! fault. That is why a slip of the finger cannot lose a jump.

mod counted;
mod header;
mod phrase;
mod remark;
mod split;

use counted::Lone;
use header::{Fit, Header};
use remark::Statement;
use split::DELIMITERS;

use super::draft::{Draft, Field, Promise};
use super::label::{Kind, Label};
use super::tree::Node;
use super::{Key, matrix, number};
use crate::FileFault;
use crate::text::quoted;

/// The most bytes in a line of a table or a list.
pub(super) const MAX_LINE: usize = 1 << 20;
/// The most lines that may be neither jumps, blank nor comments.
const MAX_OTHER_LINES: usize = 10_000;

pub(super) fn read(text: &str, draft: &mut Draft) {
    if let Some(long) = split::rows(text).find(|row| row.text.len() > MAX_LINE) {
        return draft.faults.add(long.at, too_long());
    }
    let is_matrix = is_matrix(text);
    let mut lines = Lines { draft, is_matrix, state: State::default() };
    for row in split::rows(text) {
        if lines.state.other_lines > MAX_OTHER_LINES {
            let message =
                format!("the file is over the limit of {MAX_OTHER_LINES} lines that hold no jump");
            return lines.draft.fault(row.at, message);
        } else if lines.draft.is_hopeless() {
            return;
        }
        lines.read(row);
    }
    lines.finish();
}

/// Reads a value of a tree that holds jumps as text: "17 -> 7".
pub(super) fn read_phrase(field: Field<'_>, kind: Option<Kind>, draft: &mut Draft) {
    let pairs = match field.text {
        text if text.len() > MAX_LINE => Err(too_long()),
        text if number::has_digit(text) => phrase::pairs(field),
        text => Err(FileFault::new(format!("{} is not a jump", quoted(text)))),
    };
    match pairs {
        Ok(pairs) => {
            for pair in pairs {
                let [from, to] = [pair.from, pair.to].map(|end| Field { at: field.at, ..end });
                draft.add_jump(from, to, pair.kind.or(kind));
            }
        }
        Err(fault) => draft.faults.add(field.at, fault),
    }
}

fn too_long() -> FileFault {
    FileFault::new(format!("this line is over the limit of {} MiB", MAX_LINE >> 20))
}

fn matrix_cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_between = |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "\"()[]".contains(c);
    split::without_comment(text).split(is_between).filter(|cell| !cell.is_empty())
}

fn is_matrix_row(row: &Field<'_>) -> bool {
    let cells = matrix_cells(row.text);
    let plain =
        cells.clone().filter(|cell| matrix::is_blank(cell) || number::is_whole(cell)).count();
    plain > 1 && plain * 2 > cells.count() && !remark::is_comment(*row)
}

fn is_matrix(text: &str) -> bool {
    let rows = || split::rows(text).filter(is_matrix_row).map(|row| matrix_cells(row.text));
    // Most files are not, and the first rows show it.
    rows().take(50).flatten().any(matrix::is_blank) && matrix::is_matrix(rows())
}

struct Lines<'a, 'd> {
    draft: &'d mut Draft,
    is_matrix: bool,
    state: State<'a>,
}

#[derive(Default)]
struct State<'a> {
    stated_separator: Option<char>,
    header: Option<Header>,
    /// The last row, if it was all words.
    words_above: Option<Field<'a>>,
    /// What the last heading calls the jumps under it.
    kind: Option<Kind>,
    rows: usize,
    rows_under_header: usize,
    other_lines: usize,
    /// The number of delimiters between the ends of the first jump that had no header.
    distance: Option<usize>,
    /// Whether the first row is two numbers with a space between them.
    begins_with_two: bool,
    begins_with_lone: bool,
    lones: Vec<Lone>,
    /// Lines before any jump that are titles only if a header follows.
    doubtful: Vec<(usize, FileFault)>,
    matrix: Vec<Vec<Field<'a>>>,
}

impl<'a> Lines<'a, '_> {
    fn read(&mut self, row: Field<'a>) {
        if self.is_matrix && is_matrix_row(&row) {
            let cells = matrix_cells(row.text).map(|text| Field { text, at: row.at });
            return self.state.matrix.push(cells.collect());
        }
        if !row.text.contains(char::is_alphanumeric) {
            return;
        }
        let above = self.state.words_above.take();
        let is_comment = remark::is_comment(row);
        let row = Field {
            text: if is_comment { row.text } else { split::without_comment(row.text) },
            ..row
        };
        let fit =
            self.state.header.as_ref().filter(|_| !is_comment).map_or(Fit::Apart, |h| h.fit(row));
        if let (Fit::Data(fields), Some(header)) = (&fit, &self.state.header)
            && header.is_complete(fields)
        {
            return if remark::is_total(row.text) { () } else { self.table_row(fields, row) };
        }
        let starts_with_number = row.text.trim_start().starts_with(char::is_numeric);
        if !starts_with_number
            && (self.header(row, above, is_comment) || self.words(row, is_comment))
        {
            return;
        }
        match fit {
            Fit::Words(_) if self.state.rows_under_header == 0 && is_units(row.text) => {}
            Fit::Data(_)
                if split::filled(row.text).count() == 1 && remark::is_title(row, false) => {}
            Fit::Data(fields) | Fit::Words(fields) => self.table_row(&fields, row),
            Fit::Apart if number::has_digit(row.text) => self.plain_row(row),
            Fit::Apart => self.prose(row),
        }
    }

    fn count_row(&mut self) {
        self.state.rows += 1;
        if let Some(lone) = self.state.lones.last_mut() {
            lone.rows_after += 1;
        }
    }

    fn table_row(&mut self, fields: &[Field<'_>], row: Field<'_>) {
        self.count_row();
        self.state.rows_under_header += 1;
        if let Some(header) = &self.state.header {
            header.read(fields, row.at, self.state.kind, self.draft);
        }
    }

    /// Takes `row` if it is a header.
    fn header(&mut self, row: Field<'a>, above: Option<Field<'_>>, is_comment: bool) -> bool {
        let has_number =
            || split::filled(row.text).flat_map(|f| f.split([' ', ':', '='])).any(number::is_whole);
        if has_number() || is_comment && self.state.rows > 0 {
            return false;
        }
        match Header::of(row, above, self.state.stated_separator) {
            Some(Ok(header)) => {
                self.state.header = Some(header);
                self.state.rows_under_header = 0;
                self.state.doubtful.clear();
            }
            Some(Err(fault))
                if !is_comment && Statement::of(row.text).is_none_or(|s| s.mark != ':') =>
            {
                match self.state.rows {
                    0 => self.state.doubtful.push((row.at, fault)),
                    _ => self.draft.faults.add(row.at, fault),
                }
            }
            _ => return false,
        }
        self.state.other_lines += 1;
        self.state.words_above = Some(row);
        true
    }

    /// Takes `row` if it is a heading, a comment, a setting or a note.
    fn words(&mut self, row: Field<'a>, is_comment: bool) -> bool {
        if self.heading(row, is_comment) || is_comment {
            return true;
        }
        let stated = row.text.trim().trim_matches('"').split_once('=');
        if let Some((_, separator)) = stated.filter(|(key, _)| key.eq_ignore_ascii_case("sep")) {
            self.state.stated_separator = separator.chars().next();
            return true;
        }
        let Some(statement) = Statement::of(row.text) else { return false };
        let is_jump = || number::has_digit(row.text) && phrase::pairs(row).is_ok();
        if let Some(key) = statement.setting() {
            self.draft.set(key, &Node::text(statement.value, row.at));
        } else if remark::is_total(row.text)
            || statement.is_note() && !(statement.mark != ':' && is_jump())
        {
        } else if statement.is_misspelt() && !is_jump() {
            self.draft.faults.add(row.at, Key::unknown(statement.key));
        } else {
            return false;
        }
        self.state.other_lines += 1;
        true
    }

    /// Takes `row` if it is such as "Snakes", "# ladders" or "Snakes: 3".
    fn heading(&mut self, row: Field<'a>, is_comment: bool) -> bool {
        let numbers = phrase::numbers(row);
        let Some(label) =
            Label::of(row.text).filter(|label| numbers.len() < 2 && label.is_heading())
        else {
            return false;
        };
        let is_in_type_column =
            !is_comment && !label.is_plural && row.text.contains(DELIMITERS) && self.state.rows > 0;
        match numbers.first().map(|count| number::whole(count.text)) {
            _ if is_in_type_column => return false,
            None => {}
            Some(_) if is_comment || label.names_both => {}
            Some(Ok(count)) if label.is_plural || label.is_count => {
                self.draft.promises.push(Promise { kind: label.kind, count, at: row.at });
                self.state.other_lines += 1;
                if label.is_count {
                    return true;
                }
            }
            Some(_) => return false,
        }
        self.state.kind = label.kind;
        self.state.words_above = Some(row);
        true
    }

    /// A line with no digit.
    fn prose(&mut self, row: Field<'a>) {
        let fields = split::filled(row.text);
        let is_two_words =
            fields.clone().count() == 2 && fields.clone().all(|field| !field.contains(' '));
        match self.state.lones.last_mut() {
            Some(lone) if lone.rows_after == 0 => lone.has_names = true,
            _ if self.state.rows > 0 && self.state.header.is_none() && is_two_words
                || phrase::has_arrow(row.text) =>
            {
                self.draft
                    .fault(row.at, format!("{} has no cell numbers", quoted(row.text.trim())));
            }
            // It may be a heading that is not known, so the last one no longer holds.
            _ if self.state.rows > 0 && self.state.words_above.is_none() => self.state.kind = None,
            _ => {}
        }
        self.state.other_lines += 1;
        self.state.words_above = Some(row);
    }

    /// A line with a digit, which is not in the columns of a header.
    fn plain_row(&mut self, row: Field<'a>) {
        let number = row.text.trim_end().trim_end_matches(DELIMITERS);
        if let (Ok(value), None) = (number.trim().trim_matches('"').parse(), &self.state.header) {
            return self.lone(value, row.at, number.len() < row.text.trim_end_matches(' ').len());
        }
        if !row.text.trim_start().starts_with(char::is_numeric) && self.name(row) {
            return;
        }
        let pairs = match phrase::pairs(row) {
            Ok(pairs) => pairs,
            Err(_) if self.heading(row, false) => return,
            Err(_) if remark::is_title(row, false) => return self.state.other_lines += 1,
            Err(fault)
                if self.state.rows == 0
                    && self.state.header.is_none()
                    && remark::is_title(row, true) =>
            {
                self.state.other_lines += 1;
                return self.state.doubtful.push((row.at, fault));
            }
            Err(fault) => {
                self.count_row();
                return self.draft.faults.add(row.at, fault);
            }
        };
        if self.is_matrix
            || self.state.header.as_ref().is_some_and(|header| !header.allows_plain_rows())
        {
            return self.draft.fault(row.at, "this row is not laid out like the rest of the table");
        }
        if self.state.rows == 0 && self.state.header.is_none() {
            self.state.begins_with_two =
                row.text.split_whitespace().all(number::is_whole) && !row.text.contains('\t');
        }
        if row.text.contains(':') && Label::within(row.text).is_plural {
            self.state.kind = pairs.last().and_then(|pair| pair.kind);
        }
        for pair in pairs {
            self.count_row();
            if pair.distance > *self.state.distance.get_or_insert(pair.distance).max(&mut 1) {
                let message = "the numbers of this row are not in the columns of the rows above";
                self.draft.fault_with_help(row.at, message, "is a start or an end missing?");
            } else {
                self.draft.add_jump(pair.from, pair.to, pair.kind.or(self.state.kind));
            }
        }
    }

    fn lone(&mut self, value: u64, at: usize, is_padded: bool) {
        self.state.begins_with_lone |= self.state.rows == 0;
        self.state.other_lines += 1;
        let jumps_before = self.draft.jumps.len();
        self.state.lones.push(Lone {
            value,
            at,
            jumps_before,
            rows_after: 0,
            has_names: false,
            is_padded,
        });
    }

    /// Takes `row` if it is one of the players that end a counted list: "P1", "alice 0".
    fn name(&mut self, row: Field<'_>) -> bool {
        let is_late = self.state.rows > 0 && self.state.begins_with_lone;
        let Some(lone) = self.state.lones.last_mut().filter(|lone| is_late && lone.rows_after == 0)
        else {
            return false;
        };
        let has_two_cells = phrase::numbers(row).len() > 1
            && phrase::numbers(row).iter().any(|n| number::is_whole(n.text));
        let is_name = !has_two_cells && !Label::within(row.text).names_jumps;
        lone.has_names |= is_name;
        is_name
    }

    fn finish(self) {
        let Self { draft, state, .. } = self;
        for (at, fault) in state.doubtful {
            draft.faults.add(at, fault);
        }
        if let Some(first) = state.matrix.first() {
            matrix::read(&state.matrix, first[0].at, draft);
            // A number above a matrix is its side or its size, which must then agree with it.
            for lone in state.lones {
                draft.set(Key::Size, &Node::text(lone.value.to_string(), lone.at));
            }
        } else if !state.lones.is_empty() {
            counted::check(&state.lones, state.begins_with_lone, draft);
        } else if state.begins_with_two {
            counted::drop_row_of_counts(draft);
        } else if state.rows == 0 && draft.faults.is_empty() && !draft.settings.decides_a_game() {
            let fault = FileFault::new("the file is empty of jumps and settings");
            draft.faults.add(None, fault.with_help("write a jump on each line, such as 4 -> 14"));
        }
    }
}

/// Whether a row of words right under a header only explains it: "cell,cell" or "(no.),(no.)".
fn is_units(text: &str) -> bool {
    let is_unit = |field: &str| {
        field.starts_with(['(', '[']) || Label::of(field).is_some_and(|l| l.kind.is_none())
    };
    split::filled(text).all(is_unit)
}
