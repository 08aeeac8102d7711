//! The kinds of row, and what each of them says about the game.

use super::header::{Fit, Header};
use super::statement::Statement;
use crate::FileFault;
use crate::read::draft::{Draft, PASSED_OVER, Promise, Written};
use crate::read::key::Key;
use crate::read::label::{Kind, Label, kind_named};
use crate::read::node::Node;
use crate::read::row::Row;

/// The most rows that may be neither jumps nor blank.
const MAX_OTHER_ROWS: usize = 100_000;

pub(crate) enum Sort<'a> {
    /// A comment, or anything else that says nothing about the game.
    Remark,
    Header(Header),
    /// "Snakes", "# ladders" or "Snakes: 3", with its count.
    Heading(Label, Option<u64>),
    Setting(Key, &'a str),
    /// "Author: Ann", with its key.
    Note(&'a str),
    /// What was meant as a setting, with its key.
    Misspelt(&'a str),
    /// The sum of its ends.
    Total(f64),
    /// In the columns of the header: a jump, or one that is written wrongly.
    Jump,
    /// Prose with no digit.
    Words,
    /// Prose with one number at most.
    Title,
    /// Names that do not pair each start with an end.
    UnclearHeader(FileFault),
    /// None of these, so no part of a table.
    Loose,
}

/// The rows that have been read.
#[derive(Default)]
pub(crate) struct Table {
    pub draft: Draft,
    pub header: Option<Header>,
    /// The kind of jump that each cell of the last row names.
    pub groups: Vec<Option<Kind>>,
    /// What the last heading calls the jumps under it.
    pub kind: Option<Kind>,
    /// How many jumps were read, or were faulty: in all, and before the header and the heading.
    pub rows: usize,
    pub rows_before_header: usize,
    rows_before_heading: usize,
    jumps_before_header: usize,
    other_rows: usize,
    /// The sum of the ends before each jump, as far as a total has needed it.
    sums: Vec<f64>,
}

impl Table {
    pub fn new(blank: &Draft) -> Self {
        Self { draft: blank.clone(), sums: vec![0.0], ..Self::default() }
    }

    /// Whether a jump has been met since the last heading.
    pub fn is_within_list(&self) -> bool {
        self.rows > self.rows_before_heading
    }

    pub fn fit(&self, row: &Row<'_>) -> Fit {
        let rows = self.rows - self.rows_before_header;
        self.header.as_ref().map_or(Fit::Apart, |header| header.fit(row, rows))
    }

    pub fn read(&mut self, sort: Sort<'_>, row: &Row<'_>) {
        // A new table is not under the last heading, and words may be a heading that is not known.
        if matches!(sort, Sort::Header(_) | Sort::Words) && self.is_within_list() {
            self.kind = None;
        }
        let (at, draft) = (row.line.at, &mut self.draft);
        match sort {
            Sort::Header(header) => {
                if draft.jump_keys.are_given() {
                    header.notes.iter().for_each(|name| draft.guess(name, PASSED_OVER));
                }
                self.header = Some(header);
                (self.rows_before_header, self.jumps_before_header) =
                    (self.rows, draft.jumps.len());
            }
            Sort::Heading(Label { kind, is_count, .. }, count) => {
                draft.promises.extend(count.map(|count| Promise { kind, count, at }));
                if count.is_none() || !is_count {
                    (self.kind, self.rows_before_heading) = (kind, self.rows);
                }
            }
            Sort::Setting(key, value) => draft.set(key, &Node::text(value, at)),
            Sort::Note(key) => draft.pass_over_note(key),
            Sort::Misspelt(key) => draft.faults.add(at, Key::unknown(key)),
            Sort::Total(stated) => self.check_total(stated, at),
            Sort::Jump => {
                self.rows += 1;
                self.header.iter().for_each(|header| header.read(row, self.kind, draft));
            }
            Sort::Words | Sort::Title => {
                if let Some(statement) = Statement::of(row.line.text).filter(Statement::is_foreign)
                {
                    draft.guess(statement.key, PASSED_OVER);
                }
            }
            Sort::UnclearHeader(fault) => draft.faults.add(at, fault),
            Sort::Remark | Sort::Loose => {}
        }
    }

    /// Moves past `row`, and says whether there is any point in reading on.
    pub fn pass(&mut self, row: &Row<'_>, rows_before: usize) -> bool {
        if self.rows > rows_before {
            self.groups.clear();
        } else if row.line.text.contains(char::is_alphanumeric) {
            self.groups = row.cells.iter().map(|it| kind_named(it.text).flatten()).collect();
            self.other_rows += 1;
        }
        if self.other_rows > MAX_OTHER_ROWS {
            let limit = format!("{MAX_OTHER_ROWS} lines that hold no jump");
            self.draft.fault(row.line.at, format!("the file is over the limit of {limit}"));
        }
        self.other_rows <= MAX_OTHER_ROWS && !self.draft.is_hopeless()
    }

    /// A jump may be named "Mean", so only the numbers show that a row is a total: they are the
    /// sums, the counts or the means of this table, or of all.
    fn check_total(&mut self, stated: f64, at: usize) {
        let (sums, jumps) = (&mut self.sums, self.draft.jumps.len());
        for Written { jump, .. } in &self.draft.jumps[sums.len() - 1..] {
            sums.push(sums[sums.len() - 1] + f64::from(jump.from()) + f64::from(jump.to()));
        }
        let agrees = [self.jumps_before_header, 0].into_iter().any(|first| {
            let (sum, count) = (sums[jumps] - sums[first], (jumps - first) as f64);
            stated == sum || stated == 2.0 * count || (stated - sum / count).abs() < 2.0
        });
        if !agrees && self.draft.faults.is_empty() {
            let message = "this row is named as a total, but is not that of the jumps above it";
            self.draft.fault_with_help(at, message, "remove it, or rename it if it is a jump");
        }
    }
}
