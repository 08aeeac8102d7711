//! Reading rows that have been sorted.

use super::sort::{Above, Sort};
use super::statement::Statement;
use crate::read::draft::{Draft, PASSED_OVER, Promise, Written};
use crate::read::key::Key;
use crate::read::label::{Kind, kind_named};
use crate::read::node::Node;
use crate::read::row::Row;

/// The most rows that may be neither jumps nor blank.
const MAX_OTHER_ROWS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Rows {
    pub draft: Draft,
    pub above: Above,
    /// What the last heading calls the jumps under it.
    pub kind: Option<Kind>,
    rows_before_heading: usize,
    other_rows: usize,
    /// The jumps added up so far, and those of them before the header.
    total: Total,
    total_before_header: Total,
}

#[derive(Clone, Copy, Default)]
struct Total {
    jumps: usize,
    sum_of_ends: f64,
}

impl Rows {
    pub fn new(blank: &Draft) -> Self {
        Self { draft: blank.clone(), ..Self::default() }
    }

    /// Whether a jump has been met since the last heading.
    pub fn is_within_list(&self) -> bool {
        self.above.rows > self.rows_before_heading
    }

    pub fn read(&mut self, sort: Sort<'_>, row: &Row<'_>) {
        let at = row.line.at;
        match sort {
            Sort::Header(header) => {
                header.pass_over_others(row, &mut self.draft);
                self.above.header = Some(header);
                self.above.rows_before_header = self.above.rows;
                self.total_before_header = self.add_up();
                // A new table is not under the heading of the last one.
                self.kind = self.kind.filter(|_| !self.is_within_list());
            }
            Sort::Heading(label, count) => {
                self.draft.promises.extend(count.map(|count| Promise {
                    kind: label.kind,
                    count,
                    at,
                }));
                if count.is_none() || !label.is_count {
                    (self.kind, self.rows_before_heading) = (label.kind, self.above.rows);
                }
            }
            Sort::Setting(key, value) => self.draft.set(key, &Node::text(value, at)),
            Sort::Note(key) => self.draft.pass_over_note(key),
            Sort::Misspelt(key) => self.draft.faults.add(at, Key::unknown(key)),
            Sort::Total(stated) => self.check_total(stated, at),
            Sort::Jump => {
                self.above.rows += 1;
                self.above.header.iter().for_each(|it| it.read(row, self.kind, &mut self.draft));
            }
            Sort::Words | Sort::Title => {
                if let Some(key) = Statement::of(row.line.text).and_then(|it| it.foreign_key()) {
                    self.draft.guess(key, PASSED_OVER);
                }
                // Words may be a heading that is not known, so the last one no longer holds.
                self.kind =
                    self.kind.filter(|_| matches!(sort, Sort::Title) || !self.is_within_list());
            }
            Sort::UnclearHeader(fault) => self.draft.faults.add(at, fault),
            Sort::Remark | Sort::Loose => {}
        }
    }

    /// Moves past `row`, and says whether there is any point in reading on.
    pub fn pass(&mut self, row: &Row<'_>, rows_before: usize) -> bool {
        if self.above.rows > rows_before {
            self.above.groups.clear();
        } else if row.line.text.contains(char::is_alphanumeric) {
            self.above.groups = row.cells.iter().map(|it| kind_named(it.text).flatten()).collect();
            self.other_rows += 1;
        }
        if self.other_rows > MAX_OTHER_ROWS {
            let limit = format!("{MAX_OTHER_ROWS} lines that hold no jump");
            self.draft.fault(row.line.at, format!("the file is over the limit of {limit}"));
        }
        self.other_rows <= MAX_OTHER_ROWS && !self.draft.is_hopeless()
    }

    fn add_up(&mut self) -> Total {
        for Written { jump, .. } in &self.draft.jumps[self.total.jumps..] {
            self.total.sum_of_ends += f64::from(jump.from()) + f64::from(jump.to());
        }
        self.total.jumps = self.draft.jumps.len();
        self.total
    }

    /// A jump may be named "Mean", so only the numbers show that a row is a total: they are the
    /// sums, the counts or the means of this table, or of all.
    fn check_total(&mut self, stated: f64, at: usize) {
        let all = self.add_up();
        let agrees = [self.total_before_header, Total::default()].iter().any(|left_out| {
            let sum = all.sum_of_ends - left_out.sum_of_ends;
            let count = (all.jumps - left_out.jumps) as f64;
            stated == sum || stated == 2.0 * count || (stated - sum / count).abs() < 2.0
        });
        if !agrees && self.draft.faults.is_empty() {
            let message = "this row is named as a total, but is not that of the jumps above it";
            self.draft.fault_with_help(at, message, "remove it, or rename it if it is a jump");
        }
    }
}
