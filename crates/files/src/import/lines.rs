//! Loose text: lists of jumps with no header, counted lists, matrices, and tables that are not CSV.
//!
//! A line with a digit is a jump, a setting, a count or plainly a remark; otherwise it is a
//! fault. That is why a slip of the finger cannot lose a jump.

use super::counted::{self, Lone};
use super::phrase::{self, Pair};
use super::{grid, split};
use crate::read::draft::{Draft, Written};
use crate::read::key::Key;
use crate::read::label::{End, Label, kind_named};
use crate::read::node::{Field, MAX_LINE, Node};
use crate::read::row::{self, DELIMITERS, Row, SPACES, Separator};
use crate::read::table::header::{self, Fit, Header};
use crate::read::table::remark;
use crate::read::table::rows::{Sort, Table};
use crate::read::{number, settings};
use crate::text::quoted;
use crate::{FileFault, FileWarning};

pub(crate) fn read(text: &str, blank: &Draft) -> Draft {
    let mut table = Table::new(blank);
    let is_matrix = grid::read(text, &mut table.draft);
    let mut lines = Lines { table, is_matrix, ..Lines::default() };
    let is_read_whole = split::lines(text).all(|line| lines.read(line));
    if is_read_whole { lines.finish() } else { lines.table.draft }
}

#[derive(Default)]
struct Lines<'a> {
    table: Table,
    /// That of a `sep=` line, and that of the header.
    stated_separator: Option<char>,
    separator: Option<Separator>,
    is_matrix: bool,
    /// The pairs of numbers above the first header, which may have been a title.
    strays: Vec<Written>,
    /// The words right above the first jump, which may be a header in words that are not known.
    names: Option<Field<'a>>,
    /// Whether the last jump without a header said what it is.
    rows_have_types: bool,
    /// Under "Snakes,Ladders", two cells are not the two ends of one jump.
    has_column_for_each_kind: bool,
    /// The number of delimiters between the ends of the first jump that had no header.
    distance: Option<usize>,
    /// Whether the first row is two numbers and nothing else.
    begins_with_two: bool,
    lones: Vec<Lone>,
    /// Lines before any jump that are titles only if a header follows.
    doubtful: Vec<(usize, FileFault)>,
}

impl<'a> Lines<'a> {
    /// Returns whether there is any point in reading on.
    fn read(&mut self, line: Field<'a>) -> bool {
        if line.text.len() > MAX_LINE {
            self.table.draft.faults.add(line.at, phrase::too_long());
            return false;
        } else if self.is_matrix && grid::is_row(&line) {
            return true;
        }
        let row = self.row(line);
        let rows_before = self.table.rows;
        let sort = self.table.sort(&row, |line| phrase::pairs(line).is_ok());
        if matches!(sort, Sort::Remark) {
            self.stated_separator = row::stated_separator(line.text).or(self.stated_separator);
        }
        let is_blank = !line.text.contains(char::is_alphanumeric);
        if rows_before == 0 && !is_blank && !matches!(sort, Sort::Loose) {
            self.names = matches!(sort, Sort::Words).then_some(row.line);
        }
        let is_heading = matches!(sort, Sort::Heading(..));
        match sort {
            Sort::UnclearHeader(fault) if rows_before == 0 => self.doubtful.push((line.at, fault)),
            Sort::Words | Sort::Title | Sort::Loose if self.take_player(row.line.text) => {}
            Sort::Loose if number::has_digit(row.line.text) => self.loose(row.line),
            Sort::Words | Sort::Loose if self.lacks_numbers(row.line.text) => {
                let message = format!("{} has no cell numbers", quoted(row.line.text.trim()));
                self.table.draft.fault(line.at, message);
            }
            sort => {
                self.watch(&sort, &row);
                self.table.read(sort, &row);
            }
        }
        if line.text.starts_with('_') && (is_heading || self.table.rows > rows_before) {
            let key = line.text.split([':', ' ', '.', '[']).next().unwrap_or_default();
            self.table.draft.guess(key, "read as if without the _");
        }
        if let Some(lone) = self.lones.last_mut() {
            lone.rows_after += (self.table.rows - rows_before) as u64;
        }
        self.table.pass(&row, rows_before)
    }

    /// Cuts a line into the cells that make it a header, or else into those of the header above.
    fn row(&self, whole: Field<'a>) -> Row<'a> {
        let line = Field { text: split::without_comment(whole.text), ..whole };
        let table @ Table { groups, draft, .. } = &self.table;
        let begins_with_number = line.text.trim_start().starts_with(char::is_numeric);
        let has_words = line.text.contains(char::is_alphabetic);
        if table.header.is_none() && begins_with_number && !has_words {
            // Numbers under no header are read as a phrase, so they need no cells.
            return Row { line, cells: Vec::new(), separator: Separator::Space };
        }
        let marks = self.stated_separator.into_iter().chain(DELIMITERS).chain([':']);
        let mut marks = marks.filter(|&c| line.text.contains(c)).map(Separator::Char);
        let rows = marks.clone().chain(SPACES).map(|it| split::row(line, it));
        let headers = rows.filter_map(|row| Some((Header::of(&row, groups, draft)?.is_err(), row)));
        if !begins_with_number
            && has_words
            && header::could_be(line.text)
            && let Some((_, row)) = headers.min_by_key(|&(is_unclear, _)| is_unclear)
        {
            return row;
        }
        let separator = self.separator.or_else(|| marks.next()).unwrap_or(Separator::Char(','));
        let cut = split::row(line, separator);
        // The mark of a comment may have been in a note, before the jump.
        let is_cut = line.text != whole.text && table.fit(&cut) != Fit::Jump;
        let whole = is_cut.then(|| split::row(whole, separator));
        whole.filter(|whole| table.fit(whole) == Fit::Jump).unwrap_or(cut)
    }

    /// Notes what a row of a table means for the loose lines around it.
    fn watch(&mut self, sort: &Sort<'_>, row: &Row<'_>) {
        match sort {
            Sort::Header(_) => {
                let untyped = self.table.draft.jumps.iter().filter(|it| it.kind.is_none());
                if self.separator.replace(row.separator).is_none() {
                    self.strays.extend(untyped);
                }
                self.doubtful.clear();
            }
            Sort::Heading(label, _) => {
                let named = row::filled(row.line.text).filter_map(|cell| kind_named(cell)?);
                self.has_column_for_each_kind =
                    label.names_both && !remark::is_comment(row.line.text) && named.count() > 1;
            }
            Sort::Jump => {
                for Written { jump, at, .. } in self.strays.drain(..) {
                    let message = format!("{jump} stands above the header, so it may be a title");
                    let help = "move it under the header, or begin the line with #";
                    self.table.draft.fault_with_help(at, message, help);
                }
            }
            _ => {}
        }
    }

    /// Takes `line` if it is one of the players that end a counted list: "Ann", "P1", "alice 0".
    fn take_player(&mut self, text: &str) -> bool {
        let is_late = self.table.rows > 0 && self.lones.first().is_some_and(|it| it.is_first);
        let Some(lone @ Lone { rows_after: 0, .. }) = self.lones.last_mut() else { return false };
        let numbers = number::within(text);
        let has_two_cells = numbers.len() > 1 && numbers.iter().any(|it| number::is_whole(it));
        let is_name = text.trim_start().starts_with(char::is_alphabetic) && !has_two_cells;
        let is_player =
            numbers.is_empty() || is_late && is_name && !Label::within(text).names_jumps;
        lone.has_names |= is_player;
        is_player
    }

    /// Whether a line with no digit was meant as a jump: "ten,six" or "#REF!,#REF!".
    fn lacks_numbers(&self, text: &str) -> bool {
        let cells = row::filled(text);
        let is_two_words = cells.clone().count() == 2 && cells.clone().all(|it| !it.contains(' '));
        let is_lone_type = self.rows_have_types && cells.clone().all(|it| kind_named(it).is_some());
        let is_like_a_jump =
            (is_two_words || is_lone_type) && self.separator.is_none() || row::has_arrow(text);
        remark::is_error(text) || is_like_a_jump && self.table.is_within_list()
    }

    /// A line with a digit, which is not in the columns of a header.
    fn loose(&mut self, line @ Field { text, at }: Field<'a>) {
        let Table { header, rows, draft, .. } = &mut self.table;
        let is_first = *rows == 0 && header.is_none();
        let alone = text.trim_end().trim_end_matches(DELIMITERS);
        if let (Ok(value), None) = (alone.trim().trim_matches('"').parse(), header) {
            let (is_padded, jumps_before) =
                (alone != text.trim_end_matches(' '), draft.jumps.len());
            let lone = Lone { value, at, jumps_before, is_padded, is_first, ..Lone::default() };
            return self.lones.push(lone);
        }
        match phrase::pairs(line) {
            Ok(pairs) => self.add_pairs(line, pairs, is_first),
            // "10x10" or "100 squares"
            Err(_) if is_first && !number::is_whole(alone) && settings::size(alone).is_ok() => {
                draft.set(Key::SIZE, &Node::text(alone, at));
            }
            Err(_) if remark::is_title(text, false) => {}
            Err(fault) if is_first && remark::is_title(text, true) => {
                self.doubtful.push((at, fault))
            }
            Err(fault) => {
                *rows += 1;
                draft.faults.add(at, fault);
            }
        }
    }

    fn add_pairs(&mut self, line: Field<'_>, pairs: Vec<Pair<'_>>, is_first: bool) {
        if let ([pair], true) = (&pairs[..], is_first) {
            self.check_order(line, pair);
            self.begins_with_two = grid::cells(line.text).all(number::is_whole);
        }
        self.rows_have_types = pairs.iter().all(|pair| pair.kind.is_some());
        let Table { header, rows, draft, kind, .. } = &mut self.table;
        if line.text.contains(':') && Label::within(line.text).is_plural {
            *kind = pairs.last().and_then(|pair| pair.kind);
        }
        let is_misplaced =
            self.is_matrix || header.as_ref().is_some_and(|it| !it.allows_plain_rows);
        // Under "Square,Question,Answer", the row "2,8/4,2" is not two jumps.
        let width = |line: Field<'_>| row::filled(line.text).count();
        let is_as_wide = |names| width(names) == width(line) && width(line) % 2 == 1;
        let splits_a_cell =
            pairs.len() > 1 && pairs[0].distance > 0 && self.names.is_some_and(is_as_wide);
        for pair in pairs {
            *rows += 1;
            let usual = *self.distance.get_or_insert(pair.distance);
            if is_misplaced || splits_a_cell || pair.distance > usual.max(1) {
                let message = "the numbers of this row are not in the columns of the rows above";
                let help = "is a field or a separator missing?";
                return draft.fault_with_help(line.at, message, help);
            } else if self.has_column_for_each_kind && pair.distance > 0 {
                let message = "a column of snakes or of ladders needs both ends of each";
                return draft.fault_with_help(line.at, message, "write 17 -> 7 in one field");
            }
            draft.add_jump(pair.from, pair.to, pair.kind.or(*kind));
        }
    }

    /// The first jump has no header above it, but perhaps a row of names that were not understood.
    fn check_order(&mut self, line: Field<'_>, pair: &Pair<'_>) {
        let delimiter = DELIMITERS.into_iter().find(|&c| line.text.contains(c));
        let Some((names, delimiter)) = self.names.zip(delimiter) else { return };
        let [above, below] =
            [names, line].map(|it| split::row(it, Separator::Char(delimiter)).cells);
        let name_of = |end: Field<'_>| {
            let name = above.get(below.iter().position(|cell| cell.at == end.at)?)?.text;
            (!name.is_empty()).then(|| (quoted(name), Label::within(name).definite_end()))
        };
        let draft = &mut self.table.draft;
        let Some(((first, a), (second, b))) = name_of(pair.from).zip(name_of(pair.to)) else {
            return;
        };
        if a == Some(End::To) || b == Some(End::From) {
            let message = format!("{first} and {second} may name a jump's end and then its start");
            draft.fault_with_help(names.at, message, "name the columns from and to");
        } else if a != Some(End::From) && b != Some(End::To) {
            draft.warnings.push(FileWarning::order_assumed(&first, &second));
        }
    }

    fn finish(self) -> Draft {
        let Table { mut draft, rows, .. } = self.table;
        let has_only_a_name = draft.settings.iter().all(|(key, _)| key == Key::NAME);
        self.doubtful.into_iter().for_each(|(at, fault)| draft.faults.add(at, fault));
        if self.is_matrix {
            // A number above a matrix is its side or its size, which must then agree with it.
            self.lones.iter().for_each(|lone| lone.set_size(&mut draft));
        } else if !self.lones.is_empty() {
            counted::check(&self.lones, &mut draft);
        } else if self.begins_with_two {
            counted::drop_row_of_counts(&mut draft);
        } else if rows == 0 && draft.faults.is_empty() && has_only_a_name {
            let fault = FileFault::new("the file is empty of jumps and settings");
            draft.faults.add(None, fault.with_help("write a jump on each line, such as 4 -> 14"));
        }
        draft
    }
}
