//! Text that is read a line at a time: tables, lists of jumps, counted lists and matrices.
//!
//! A line with a digit is a jump, a setting, a count or plainly a remark; otherwise it is a
//! fault. That is why a slip of the finger cannot lose a jump.

mod counted;
mod grid;
mod header;
mod phrase;
mod remark;
mod split;
mod total;
mod words;

use counted::Lone;
use header::{Fit, Header};
use ladders_board::Board;
use phrase::Pair;
use split::DELIMITERS;
use total::Totals;

use super::draft::{Draft, Field, Written};
use super::label::{Kind, Label};
use super::tree::Node;
use super::{Key, matrix, number, settings};
use crate::FileFault;
use crate::text::quoted;

/// The most bytes in a line of a table or a list.
pub(super) const MAX_LINE: usize = 1 << 20;
/// The most lines that may be neither jumps nor blank.
const MAX_OTHER_LINES: usize = 100_000;

pub(super) fn read(text: &str, draft: &mut Draft) {
    let mut lines = Lines { draft, state: State::default() };
    lines.state.is_matrix = grid::is_matrix(text);
    let (mut matrix_cells, mut other_lines) = (0, 0);
    for row in split::rows(text) {
        if row.text.len() > MAX_LINE {
            return lines.draft.faults.add(row.at, too_long());
        } else if lines.state.is_matrix && grid::is_row(&row) {
            let cells =
                Vec::from_iter(grid::cells(row.text).map(|text| Field { text, at: row.at }));
            matrix_cells += cells.len();
            lines.state.matrix.push(cells);
        } else if row.text.contains(char::is_alphanumeric) || remark::is_unknown(row.text) {
            let rows_before = lines.state.rows;
            lines.read(row);
            lines.state.above = Some(row);
            other_lines += usize::from(lines.state.rows == rows_before);
        }
        let limit = if other_lines > MAX_OTHER_LINES {
            format!("{MAX_OTHER_LINES} lines that hold no jump")
        } else if matrix_cells > Board::MAX_SIZE as usize {
            format!("{} cells", Board::MAX_SIZE)
        } else if lines.draft.is_hopeless() {
            return;
        } else {
            continue;
        };
        return lines.draft.fault(row.at, format!("the file is over the limit of {limit}"));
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

struct Lines<'a, 'd> {
    draft: &'d mut Draft,
    state: State<'a>,
}

#[derive(Default)]
struct State<'a> {
    is_matrix: bool,
    matrix: Vec<Vec<Field<'a>>>,
    /// The last line that was not blank.
    above: Option<Field<'a>>,
    /// How many jumps were read, or were faulty.
    rows: usize,
    stated_separator: Option<char>,
    header: Option<Header>,
    rows_above_header: usize,
    totals: Totals,
    /// The pairs of numbers above the first header, which may have been a title.
    strays: Vec<Written>,
    /// A row of words above the first jump, which may be a header in words that are not known.
    names: Option<Field<'a>>,
    /// Whether the last jump without a header said what it is.
    rows_have_types: bool,
    /// What the last heading calls the jumps under it.
    kind: Option<Kind>,
    rows_above_heading: usize,
    /// Under "Snakes,Ladders", two fields are not the two ends of one jump.
    has_column_for_each_kind: bool,
    /// The number of delimiters between the ends of the first jump that had no header.
    distance: Option<usize>,
    /// Whether the first row is two numbers and nothing else.
    begins_with_two: bool,
    begins_with_lone: bool,
    lones: Vec<Lone>,
    /// Lines before any jump that are titles only if a header follows.
    doubtful: Vec<(usize, FileFault)>,
}

impl<'a> Lines<'a, '_> {
    fn read(&mut self, mut row: Field<'a>) {
        let is_comment = remark::is_comment(row);
        let header = self.state.header.as_ref().filter(|_| !is_comment);
        let fit = |row| header.map_or(Fit::Apart, |header| header.fit(row));
        let whole = row;
        if !is_comment {
            row.text = split::without_comment(row.text);
        }
        let fit = match fit(row) {
            // The mark of a comment may have been in a note, before the jump.
            cut @ (Fit::Apart | Fit::Part(_)) if row.text != whole.text => match fit(whole) {
                jump @ Fit::Jump(_) => jump,
                _ => cut,
            },
            fit => fit,
        };
        let may_be_words =
            !matches!(fit, Fit::Jump(_)) && !row.text.trim_start().starts_with(char::is_numeric);
        if may_be_words && self.take_words(row, is_comment) {
            return;
        }
        match fit {
            Fit::Jump(fields) if total::is_named(row.text) => {
                let stated =
                    self.state.header.iter().map(|header| header.sum_of_ends(&fields)).sum();
                self.check_total(row, stated);
            }
            Fit::Part(_)
                if split::filled(row.text).count() == 1 && remark::is_title(row, false) => {}
            Fit::Words(_)
                if self.state.rows == self.state.rows_above_header && is_units(row.text) => {}
            Fit::Jump(fields) | Fit::Part(fields) | Fit::Words(fields) => {
                self.count_row();
                for Written { jump, at, .. } in self.state.strays.drain(..) {
                    let message = format!("{jump} stands above the header, so it may be a title");
                    let help = "move it under the header, or begin the line with #";
                    self.draft.fault_with_help(at, message, help);
                }
                if let Some(header) = &self.state.header {
                    header.read(&fields, row.at, self.state.kind, self.draft);
                }
            }
            Fit::Apart if number::has_digit(row.text) => self.plain_row(row),
            Fit::Apart => self.prose(row),
        }
    }

    /// A jump may be named "Mean", so only the numbers show that a row is a total.
    fn check_total(&mut self, row: Field<'_>, stated: f64) {
        if self.draft.faults.is_empty() && !self.state.totals.agree_with(stated, &self.draft.jumps)
        {
            let message = "this row is named as a total, but is not that of the jumps above it";
            self.draft.fault_with_help(row.at, message, "remove it, or rename it if it is a jump");
        }
    }

    fn count_row(&mut self) {
        self.state.rows += 1;
        if let Some(lone) = self.state.lones.last_mut() {
            lone.rows_after += 1;
        }
    }

    /// A line with a digit, which is not in the columns of a header.
    fn plain_row(&mut self, row: Field<'a>) {
        let is_first = self.state.rows == 0 && self.state.header.is_none();
        let alone = row.text.trim_end().trim_end_matches(DELIMITERS);
        if let (Ok(value), None) = (alone.trim().trim_matches('"').parse(), &self.state.header) {
            let is_padded = alone.len() < row.text.trim_end_matches(' ').len();
            self.state.begins_with_lone |= is_first;
            return self.state.lones.push(Lone::new(value, row.at, is_padded, self.draft));
        }
        if self.take_name(row) {
            return;
        }
        match phrase::pairs(row) {
            Ok(pairs) => self.add_pairs(row, pairs),
            // "10x10" or "100 squares"
            Err(_) if is_first && !number::is_whole(alone) && settings::size(alone).is_ok() => {
                self.draft.set(Key::SIZE, &Node::text(alone, row.at));
            }
            Err(_) if self.take_heading(row, false) || remark::is_title(row, false) => {}
            Err(fault) if is_first && remark::is_title(row, true) => {
                self.state.doubtful.push((row.at, fault));
            }
            Err(fault) => {
                self.count_row();
                self.draft.faults.add(row.at, fault);
            }
        }
    }

    fn add_pairs(&mut self, row: Field<'_>, pairs: Vec<Pair<'_>>) {
        if let ([pair], 0, None) = (&pairs[..], self.state.rows, &self.state.header) {
            self.check_order(row, pair);
        }
        let state = &mut self.state;
        state.rows_have_types = pairs.iter().all(|pair| pair.kind.is_some());
        if state.rows == 0 && state.header.is_none() {
            state.begins_with_two = pairs.len() == 1 && grid::cells(row.text).all(number::is_whole);
        }
        if row.text.contains(':') && Label::within(row.text).is_plural {
            state.kind = pairs.last().and_then(|pair| pair.kind);
        }
        let is_misplaced =
            state.is_matrix || state.header.as_ref().is_some_and(|h| !h.allows_plain_rows);
        for pair in pairs {
            self.count_row();
            let usual = *self.state.distance.get_or_insert(pair.distance);
            if is_misplaced || pair.distance > usual.max(1) {
                let message = "the numbers of this row are not in the columns of the rows above";
                return self.draft.fault_with_help(
                    row.at,
                    message,
                    "is a field or a separator missing?",
                );
            } else if self.state.has_column_for_each_kind && pair.distance > 0 {
                let message = "a column of snakes or of ladders needs both ends of each";
                return self.draft.fault_with_help(row.at, message, "write 17 -> 7 in one field");
            }
            self.draft.add_jump(pair.from, pair.to, pair.kind.or(self.state.kind));
        }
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
                draft.set(Key::SIZE, &Node::text(lone.value.to_string(), lone.at));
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
    split::filled(text).all(is_unit) && !remark::is_unknown(text)
}
