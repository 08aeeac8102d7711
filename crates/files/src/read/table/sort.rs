//! What kind of row a row is. Sorting changes nothing.

use super::header::{self, Fit, Header};
use super::remark;
use super::statement::Statement;
use crate::FileFault;
use crate::read::draft::Draft;
use crate::read::key::{self, Key};
use crate::read::label::{Kind, Label};
use crate::read::node::Field;
use crate::read::number;
use crate::read::row::{self, DELIMITERS, Row};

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

/// What stands above a row.
#[derive(Default)]
pub(crate) struct Above {
    pub header: Option<Header>,
    /// The kind of jump that each cell of the last row names.
    pub groups: Vec<Option<Kind>>,
    /// How many jumps were read, or were faulty: in all, and before the header.
    pub rows: usize,
    pub rows_before_header: usize,
}

impl Above {
    pub fn fit(&self, row: &Row<'_>) -> Fit {
        let rows = self.rows - self.rows_before_header;
        self.header.as_ref().map_or(Fit::Apart, |header| header.fit(row, rows))
    }

    /// `could_be_jump` keeps a line such as "id: 4, to: 14" from being taken for a note.
    pub fn sort<'a>(
        &self,
        row: &Row<'a>,
        could_be_jump: fn(Field<'_>) -> bool,
        draft: &Draft,
    ) -> Sort<'a> {
        let text = row.line.text;
        let is_comment = remark::is_comment(row.line);
        let fit = if is_comment { Fit::Apart } else { self.fit(row) };
        if !text.contains(char::is_alphanumeric) && !remark::is_unknown(text) {
            return Sort::Remark;
        } else if fit != Fit::Jump
            && !text.trim_start().starts_with(char::is_numeric)
            && let Some(sort) = self.of_words(row, is_comment, could_be_jump, draft)
        {
            return sort;
        }
        let is_title = || text.contains(char::is_alphabetic) && remark::is_title(row.line, false);
        match (fit, &self.header) {
            (Fit::Jump, Some(header)) if remark::is_total(text) => {
                Sort::Total(header.sum_of_ends(row))
            }
            (Fit::Part, _) if row::filled(text).count() == 1 && is_title() => Sort::Remark,
            (Fit::Words, _) if self.rows == self.rows_before_header && remark::is_units(text) => {
                Sort::Remark
            }
            (Fit::Jump | Fit::Part | Fit::Words, _) => Sort::Jump,
            _ if !number::has_digit(text) && (remark::is_error(text) || row::has_arrow(text)) => {
                Sort::Loose
            }
            _ if !number::has_digit(text) => Sort::Words,
            _ if let Some(heading) = self.heading(row.line, false) => heading,
            _ if is_title() && number::within(row.line).len() < 2 => Sort::Title,
            _ => Sort::Loose,
        }
    }

    fn of_words<'a>(
        &self,
        row: &Row<'a>,
        is_comment: bool,
        could_be_jump: fn(Field<'_>) -> bool,
        draft: &Draft,
    ) -> Option<Sort<'a>> {
        let line @ Field { text, .. } = row.line;
        // What follows the heading in "Snakes (head, tail)" only explains it.
        let lead = text.split_once(['(', ':']).filter(|(lead, rest)| {
            !number::has_digit(rest) && !lead.contains(DELIMITERS) && Label::within(lead).is_plural
        });
        let is_remark = || {
            is_comment
                || self.rows == 0 && remark::is_made_up(text)
                || row::stated_separator(text).is_some()
        };
        lead.and_then(|(text, _)| self.heading(Field { text, ..line }, is_comment))
            .or_else(|| self.header(row, is_comment, draft))
            .or_else(|| self.heading(line, is_comment))
            .or_else(|| is_remark().then_some(Sort::Remark))
            .or_else(|| self.statement(row, could_be_jump))
    }

    fn header(&self, row: &Row<'_>, is_comment: bool, draft: &Draft) -> Option<Sort<'static>> {
        let text = row.line.text;
        if !header::could_be(text) || is_comment && self.rows > 0 && self.header.is_none() {
            return None;
        }
        match Header::of(row, &self.groups, draft)? {
            Ok(header) => Some(Sort::Header(header)),
            Err(_) if is_comment || text.contains(':') || key::is_note(text) => None,
            Err(fault) => Some(Sort::UnclearHeader(fault)),
        }
    }

    fn heading(&self, line: Field<'_>, is_comment: bool) -> Option<Sort<'static>> {
        let label = line.text.contains(char::is_alphabetic).then(|| Label::of(line.text))??;
        let is_empty_row = !label.is_plural && line.text.contains(DELIMITERS) && self.rows > 0;
        let count = match number::within(line)[..] {
            _ if !label.is_heading() || is_empty_row && !is_comment => return None,
            [] => None,
            [_] if is_comment || label.names_both => None,
            [count] if label.is_plural || label.is_count => Some(number::whole(count.text).ok()?),
            _ => return None,
        };
        Some(Sort::Heading(label, count))
    }

    fn statement<'a>(
        &self,
        row: &Row<'a>,
        could_be_jump: fn(Field<'_>) -> bool,
    ) -> Option<Sort<'a>> {
        let text = row.line.text;
        let statement = Statement::of(text)?;
        let numbers = row::filled(text).filter_map(|cell| number::whole(cell).ok());
        Some(match statement.setting(row) {
            Some(_) if statement.key.starts_with('_') => Sort::Note(statement.key),
            Some((key, value)) => Sort::Setting(key, value),
            None if remark::is_total(text)
                && self.header.is_none()
                && numbers.clone().count() == 2 =>
            {
                Sort::Total(numbers.map(|number| number as f64).sum())
            }
            None if remark::is_total(text) => Sort::Remark,
            None if number::has_digit(text) && could_be_jump(row.line) => return None,
            None if statement.is_note() => Sort::Note(statement.key),
            None if statement.is_misspelt() => Sort::Misspelt(statement.key),
            None => return None,
        })
    }
}
