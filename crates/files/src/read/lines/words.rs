//! The lines that are not jumps: headers, headings, settings and prose.

use super::header::{self, Header};
use super::phrase::Pair;
use super::remark::{self, Statement};
use super::split::{self, DELIMITERS, Separator};
use super::{Lines, phrase, total};
use crate::FileWarning;
use crate::read::draft::{Field, Promise};
use crate::read::label::{End, Label, kind_named};
use crate::read::tree::Node;
use crate::read::{Key, key, number};
use crate::text::quoted;

impl<'a> Lines<'a, '_> {
    /// Takes `row` if it is a comment, a header, a heading, a setting or a note.
    pub(super) fn take_words(&mut self, row: Field<'a>, is_comment: bool) -> bool {
        // What follows the heading in "Snakes (head, tail)" only explains it.
        let lead = row.text.split_once(['(', ':']).filter(|(_, rest)| !number::has_digit(rest));
        let lead =
            lead.filter(|(lead, _)| !lead.contains(DELIMITERS) && Label::within(lead).is_plural);
        lead.is_some_and(|(text, _)| self.take_heading(Field { text, ..row }, is_comment))
            || self.take_header(row, is_comment)
            || self.take_heading(row, is_comment)
            || is_comment
            || self.state.rows == 0 && header::is_made_up(row.text)
            || self.take_statement(row)
    }

    fn take_header(&mut self, row: Field<'a>, is_comment: bool) -> bool {
        let state = &mut self.state;
        let mut words = split::filled(row.text).flat_map(|field| field.split([' ', ':', '=']));
        if words.any(number::is_whole) || is_comment && state.rows > 0 && state.header.is_none() {
            return false;
        }
        let is_remark = || is_comment || row.text.contains(':') || key::is_note(row.text);
        match Header::of(row, state.above, state.stated_separator) {
            Some(Ok(header)) => {
                if state.header.is_none() {
                    state.strays =
                        self.draft.jumps.iter().filter(|it| it.kind.is_none()).copied().collect();
                }
                state.header = Some(header);
                state.totals.begin_table(&self.draft.jumps);
                state.rows_above_header = state.rows;
                state.doubtful.clear();
                // A new table is not under the heading of the last one.
                state.kind = state.kind.filter(|_| state.rows_above_heading == state.rows);
            }
            Some(Err(fault)) if !is_remark() => match state.rows {
                0 => state.doubtful.push((row.at, fault)),
                _ => self.draft.faults.add(row.at, fault),
            },
            _ => return false,
        }
        true
    }

    /// Takes `row` if it is such as "Snakes", "# ladders" or "Snakes: 3".
    pub(super) fn take_heading(&mut self, row: Field<'a>, is_comment: bool) -> bool {
        let Some(label) = Label::of(row.text).filter(|label| label.is_heading()) else {
            return false;
        };
        let is_empty_row = !label.is_plural && row.text.contains(DELIMITERS) && self.state.rows > 0;
        match phrase::numbers(row)[..] {
            _ if is_empty_row && !is_comment => return false,
            [] => {}
            [_] if is_comment || label.names_both => {}
            [count] if label.is_plural || label.is_count => {
                let Ok(count) = number::whole(count.text) else { return false };
                self.draft.promises.push(Promise { kind: label.kind, count, at: row.at });
                if label.is_count {
                    return true;
                }
            }
            _ => return false,
        }
        let named = split::filled(row.text).filter_map(|field| kind_named(field)?);
        self.state.has_column_for_each_kind = label.names_both && !is_comment && named.count() > 1;
        self.state.kind = label.kind;
        self.state.rows_above_heading = self.state.rows;
        true
    }

    fn take_statement(&mut self, row: Field<'a>) -> bool {
        let stated = row.text.trim().trim_matches('"').split_once('=');
        if let Some((_, separator)) = stated.filter(|(key, _)| key.eq_ignore_ascii_case("sep")) {
            self.state.stated_separator = separator.chars().next();
            return true;
        }
        let Some(statement) = Statement::of(row.text) else { return false };
        let is_jump = || number::has_digit(row.text) && phrase::pairs(row).is_ok();
        if let Some((key, value)) = statement.setting() {
            self.draft.set(key, &Node::text(value, row.at));
            return true;
        }
        let is_total = total::is_named(row.text);
        let numbers = split::filled(row.text).filter_map(|field| number::whole(field).ok());
        if is_total && self.state.header.is_none() && numbers.clone().count() == 2 {
            self.check_total(row, numbers.map(|number| number as f64).sum());
        }
        let is_note = is_total || statement.is_note() && !is_jump();
        let is_misspelt = !is_note && statement.is_misspelt() && !is_jump();
        if is_misspelt {
            self.draft.faults.add(row.at, Key::unknown(statement.key));
        }
        is_note || is_misspelt
    }

    /// A line with no digit.
    pub(super) fn prose(&mut self, row: Field<'a>) {
        let fields = split::filled(row.text);
        let is_two_words = fields.clone().count() == 2 && fields.clone().all(|f| !f.contains(' '));
        let is_lone_type =
            self.state.rows_have_types && fields.clone().all(|f| kind_named(f).is_some());
        let is_like_a_jump = (is_two_words || is_lone_type) && self.state.header.is_none()
            || phrase::has_arrow(row.text);
        let is_error = row.text.trim_start_matches(['"', ' ']).starts_with('#')
            || remark::is_unknown(row.text);
        match self.state.lones.last_mut() {
            Some(lone) if lone.rows_after == 0 => lone.has_names = true,
            _ if is_error || is_like_a_jump && self.state.rows > self.state.rows_above_heading => {
                self.draft
                    .fault(row.at, format!("{} has no cell numbers", quoted(row.text.trim())));
            }
            // It may be a heading that is not known, so the last one no longer holds.
            _ if self.state.rows > self.state.rows_above_heading => self.state.kind = None,
            _ => self.state.names = Some(row),
        }
    }

    /// The first jump has no header above it, but perhaps a row of names that were not understood.
    pub(super) fn check_order(&mut self, row: Field<'_>, pair: &Pair<'_>) {
        let Some(names) =
            self.state.names.filter(|names| self.state.above.is_some_and(|it| it.at == names.at))
        else {
            return;
        };
        let Some(delimiter) = DELIMITERS.into_iter().find(|&c| row.text.contains(c)) else {
            return;
        };
        let [above, below] = [names, row].map(|row| split::fields(row, Separator::Char(delimiter)));
        let name_of = |end: Field<'_>| {
            let name = above.get(below.iter().position(|field| field.at == end.at)?)?;
            Some(name.text).filter(|name| !name.is_empty())
        };
        let (Some(first), Some(second)) = (name_of(pair.from), name_of(pair.to)) else { return };
        let end = |name| Label::within(name).definite_end();
        if end(first) == Some(End::To) || end(second) == Some(End::From) {
            let message = format!(
                "{} and {} may name a jump's end and then its start",
                quoted(first),
                quoted(second)
            );
            self.draft.fault_with_help(names.at, message, "name the columns from and to");
        } else if end(first) != Some(End::From) && end(second) != Some(End::To) {
            self.draft.warnings.push(FileWarning::order_assumed(&quoted(first), &quoted(second)));
        }
    }

    /// Takes `row` if it is one of the players that end a counted list: "P1", "alice 0".
    pub(super) fn take_name(&mut self, row: Field<'_>) -> bool {
        let is_late = self.state.rows > 0 && self.state.begins_with_lone;
        let Some(lone) = self.state.lones.last_mut().filter(|lone| is_late && lone.rows_after == 0)
        else {
            return false;
        };
        let numbers = phrase::numbers(row);
        let has_two_cells = numbers.len() > 1 && numbers.iter().any(|n| number::is_whole(n.text));
        let is_name = row.text.trim_start().starts_with(char::is_alphabetic)
            && !has_two_cells
            && !Label::within(row.text).names_jumps;
        lone.has_names |= is_name;
        is_name
    }
}
