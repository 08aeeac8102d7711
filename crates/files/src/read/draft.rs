//! What a file says, before it is checked.

use std::collections::{BTreeMap, BTreeSet};

use ladders_board::{Board, Jump};

use super::faults::Faults;
use super::jump_keys::JumpKeys;
use super::key::{self, Key};
use super::label::{Kind, Label};
use super::node::{Field, Node};
use super::number;
use super::settings::Settings;
use crate::text::{MAX_LISTED, quoted};
use crate::{FileFault, FileWarning};

pub(crate) const PASSED_OVER: &str = "passed over";

/// A jump, what the file calls it, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written {
    pub jump: Jump,
    pub kind: Option<Kind>,
    pub at: usize,
}

/// How many snakes, ladders or jumps the file says that it has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Promise {
    pub kind: Option<Kind>,
    pub count: u64,
    pub at: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub settings: Settings,
    pub jumps: Vec<Written>,
    /// Whether a jump may end on cell 0, if pawns start there.
    pub allows_jumps_to_start: bool,
    pub promises: Vec<Promise>,
    /// The rows and columns of the matrix, if the board is given as one.
    pub matrix: Option<(usize, usize)>,
    pub faults: Faults,
    pub warnings: Vec<FileWarning>,
    /// The keys that the user says hold the jumps, and whether any row has had them.
    pub jump_keys: JumpKeys,
    pub has_found_keys: bool,
    /// Whether any number in the file has a sign.
    pub has_signs: bool,
    /// Jumps whose ends have a sign, and cells with no end, which `ends::settle` decides on.
    pub signed: Vec<Written>,
    pub endless: Vec<(u32, usize)>,
    /// The last cell, if the file has a row for every cell.
    pub last_listed_cell: Option<u32>,
    /// What to report if the file turns out to have no jumps.
    pub fault_if_no_jumps: Option<(usize, FileFault)>,
    pub last_list_in_a_note: Option<String>,
    /// The keys that are not ours, under what was done with them.
    pub guesses: BTreeMap<&'static str, Vec<String>>,
    /// The keys whose values could not be read, so that their defaults must not be judged.
    pub unreadable: BTreeSet<Key>,
}

pub(super) fn no_end(start: u32) -> FileFault {
    FileFault::new(format!("the jump from {start} has no end"))
}

impl Draft {
    pub fn new(text: &str, jump_keys: &JumpKeys) -> Self {
        // A search for one character is much faster than for any of three.
        let mut signs = ['+', '-', '−'].into_iter().flat_map(|sign| text.match_indices(sign));
        let has_signs = signs.any(|(at, sign)| {
            text[at + sign.len()..].starts_with(char::is_numeric)
                && !text[..at].ends_with(char::is_alphanumeric)
        });
        Self { has_signs, jump_keys: jump_keys.clone(), ..Self::default() }
    }

    /// The jumps, and the cells that have none.
    pub fn rows(&self) -> usize {
        self.jumps.len() + self.signed.len() + self.endless.len()
    }

    pub fn jumps_of(&self, kind: Option<Kind>) -> impl Iterator<Item = Jump> {
        self.jumps.iter().filter(move |it| it.kind == kind).map(|it| it.jump)
    }

    /// Whether there is no point in reading on.
    pub fn is_hopeless(&self) -> bool {
        self.faults.are_too_many() || self.has_too_many_jumps()
    }

    pub fn has_too_many_jumps(&self) -> bool {
        self.jumps.len() + self.signed.len() > Board::MAX_SIZE as usize + 1
    }

    pub fn fault(&mut self, at: usize, message: impl ToString) {
        self.faults.add(at, FileFault::new(message));
    }

    pub fn fault_with_help(&mut self, at: usize, message: impl ToString, help: impl Into<String>) {
        self.faults.add(at, FileFault::new(message).with_help(help));
    }

    /// The cell that `field` names, or a fault.
    pub fn cell(&mut self, field: Field<'_>) -> Option<u32> {
        number::cell(field.text).map_err(|fault| self.faults.add(field.at, fault)).ok()
    }

    pub fn add_jump(&mut self, from: Field<'_>, to: Field<'_>, kind: Option<Kind>) {
        match (from.text.trim(), to.text.trim()) {
            ("", "") => self.fault(from.at, "this jump has neither a start nor an end"),
            ("", _) => {
                let Some(to) = self.cell(to) else { return };
                self.fault(from.at, format!("the jump to {to} has no start"));
            }
            (_, "") => {
                let Some(start) = self.cell(from) else { return };
                self.faults.add(from.at, no_end(start));
            }
            _ if let Some(length) = number::signed(to.text) => {
                let written = self.of_length(from, length, kind);
                self.signed.extend(written);
            }
            _ => {
                let (Some(start), Some(end)) = (self.cell(from), self.cell(to)) else { return };
                self.jumps.push(Written { jump: Jump::new(start, end), kind, at: from.at });
            }
        }
    }

    /// Adds a row under named columns or keys, where a cell may have no jump.
    pub fn add_row(&mut self, from: Field<'_>, to: Field<'_>, is_length: bool, kind: Option<Kind>) {
        self.has_found_keys = true;
        let has_start = !from.text.trim().is_empty();
        if has_start && matches!(to.text.trim(), "" | "-" | "null" | "none" | "false") {
            let cell = self.cell(from);
            self.endless.extend(cell.map(|cell| (cell, from.at)));
        } else if has_start && is_length {
            let length = number::signed(to.text).or_else(|| self.cell(to).map(i64::from));
            let written = length.and_then(|length| self.of_length(from, length, kind));
            self.jumps.extend(written);
        } else {
            self.add_jump(from, to, kind);
        }
    }

    fn of_length(&mut self, from: Field<'_>, length: i64, kind: Option<Kind>) -> Option<Written> {
        let start = self.cell(from)?;
        let end = u32::try_from(i64::from(start) + length);
        let end = end.map_err(|_| {
            self.fault(from.at, format!("a jump of {length:+} from {start} leaves the board"))
        });
        Some(Written { jump: Jump::new(start, end.ok()?), kind, at: from.at })
    }

    /// Notes what was done with a key that is not ours.
    pub fn guess(&mut self, key: &str, done: &'static str) {
        let keys = self.guesses.entry(done).or_default();
        if keys.len() <= MAX_LISTED && !keys.iter().any(|known| known == key) {
            keys.push(key.to_owned());
        }
    }

    /// Warns, once, that a note holds jumps or settings.
    pub fn ignore_note(&mut self, key: &str) {
        if self.warnings.iter().all(|warning| warning.code() != FileWarning::NOTE_IGNORED) {
            self.warnings.push(FileWarning::note_ignored(&quoted(key)));
        }
    }

    pub fn pass_over_note(&mut self, key: &str) {
        if !key::is_plain_note(key) {
            self.guess(key, PASSED_OVER);
        } else if Key::of(key).is_some_and(|key| key != Key::NAME)
            || Label::of(key).is_some_and(Label::is_heading)
        {
            self.ignore_note(key);
        }
    }

    /// Gives the faults and warnings that had to wait for the end of the file.
    pub fn finish(&mut self) {
        if self.jumps.is_empty() && self.faults.is_empty() && self.last_listed_cell.is_none() {
            self.fault_if_no_jumps.take().into_iter().for_each(|(at, it)| self.faults.add(at, it));
            if let Some(key) = self.last_list_in_a_note.take() {
                self.guess(&key, "taken for a note, which leaves the board with no jumps");
            }
        }
        let guesses = std::mem::take(&mut self.guesses).into_iter();
        self.warnings.extend(guesses.map(|(done, keys)| FileWarning::key_guessed(&keys, done)));
    }

    pub fn set(&mut self, key: Key, value: &Node<'_>) {
        if let Err(fault) = self.settings.set(key, value) {
            self.faults.add(value.at, fault);
            self.unreadable.insert(key);
        }
    }
}
