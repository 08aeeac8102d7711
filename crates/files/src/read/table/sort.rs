//! What kind of row a row is. Sorting changes nothing.

use super::header::{self, Fit, Header};
use super::remark;
use super::rows::{Sort, Table};
use super::statement::Statement;
use crate::read::label::Label;
use crate::read::node::Field;
use crate::read::row::{self, DELIMITERS, Row};
use crate::read::{key, number};

impl Table {
    /// `could_be_jump` keeps a line such as "id: 4, to: 14" from being taken for a note.
    pub fn sort<'a>(&self, row: &Row<'a>, could_be_jump: fn(Field<'_>) -> bool) -> Sort<'a> {
        let text = row.line.text;
        let is_comment = remark::is_comment(text);
        let fit = if is_comment { Fit::Apart } else { self.fit(row) };
        let may_be_words = fit != Fit::Jump && !text.trim_start().starts_with(char::is_numeric);
        let is_title = || text.contains(char::is_alphabetic) && remark::is_title(text, false);
        match (fit, &self.header) {
            _ if !text.contains(char::is_alphanumeric) && !remark::is_unknown(text) => Sort::Remark,
            _ if may_be_words && let Some(sort) = self.of_words(row, is_comment) => sort,
            _ if may_be_words && let Some(sort) = self.statement(row, could_be_jump) => sort,
            (Fit::Jump, Some(header)) if remark::is_total(text) => Sort::Total(header.sum(row)),
            (Fit::Part, _) if row::filled(text).count() == 1 && is_title() => Sort::Remark,
            (Fit::Words, _) if self.rows == self.rows_before_header && remark::is_units(text) => {
                Sort::Remark
            }
            (Fit::Jump | Fit::Part | Fit::Words, _) => Sort::Jump,
            _ if !number::has_digit(text) && (remark::is_error(text) || row::has_arrow(text)) => {
                Sort::Loose
            }
            _ if !number::has_digit(text) => Sort::Words,
            _ if let Some(heading) = self.heading(text, false) => heading,
            _ if is_title() && number::within(text).len() < 2 => Sort::Title,
            _ => Sort::Loose,
        }
    }

    fn of_words(&self, row: &Row<'_>, is_comment: bool) -> Option<Sort<'static>> {
        let text = row.line.text;
        // What follows the heading in "Snakes (head, tail)" only explains it.
        let lead = text.split_once(['(', ':']).filter(|(lead, rest)| {
            !number::has_digit(rest) && !lead.contains(DELIMITERS) && Label::within(lead).is_plural
        });
        let is_remark = is_comment
            || self.rows == 0 && remark::is_made_up(text)
            || row::stated_separator(text).is_some();
        lead.and_then(|(lead, _)| self.heading(lead, is_comment))
            .or_else(|| self.header(row, is_comment))
            .or_else(|| self.heading(text, is_comment))
            .or(is_remark.then_some(Sort::Remark))
    }

    fn header(&self, row: &Row<'_>, is_comment: bool) -> Option<Sort<'static>> {
        let text = row.line.text;
        if !header::could_be(text) || is_comment && self.rows > 0 && self.header.is_none() {
            return None;
        }
        match Header::of(row, &self.groups, &self.draft)? {
            Ok(header) => Some(Sort::Header(header)),
            Err(_) if is_comment || text.contains(':') || key::is_note(text) => None,
            Err(fault) => Some(Sort::UnclearHeader(fault)),
        }
    }

    fn heading(&self, text: &str, is_comment: bool) -> Option<Sort<'static>> {
        let label = text.contains(char::is_alphabetic).then(|| Label::of(text))??;
        let is_empty_row = !label.is_plural && text.contains(DELIMITERS) && self.rows > 0;
        let count = match number::within(text)[..] {
            _ if !label.is_heading() || is_empty_row && !is_comment => return None,
            [] => None,
            [_] if is_comment || label.names_both => None,
            [count] if label.is_plural || label.is_count => Some(number::whole(count).ok()?),
            _ => return None,
        };
        Some(Sort::Heading(label, count))
    }

    fn statement<'a>(&self, row: &Row<'a>, is_jump: fn(Field<'_>) -> bool) -> Option<Sort<'a>> {
        let text = row.line.text;
        let statement = Statement::of(text)?;
        let numbers = row::filled(text).filter_map(|cell| number::whole(cell).ok());
        Some(match statement.setting(row) {
            Some(_) if statement.key.starts_with('_') => Sort::Note(statement.key),
            Some((key, value)) => Sort::Setting(key, value),
            None if remark::is_total(text) => match (&self.header, numbers.clone().count()) {
                (None, 2) => Sort::Total(numbers.map(|number| number as f64).sum()),
                _ => Sort::Remark,
            },
            None if number::has_digit(text) && is_jump(row.line) => return None,
            None if statement.is_note() => Sort::Note(statement.key),
            None if statement.is_misspelt() => Sort::Misspelt(statement.key),
            None => return None,
        })
    }
}
