//! What a file says, before it is checked.

use ladders_board::{Board, Jump};

use super::faults::Faults;
use super::label::Kind;
use super::settings::Settings;
use super::tree::Node;
use super::{Key, number};
use crate::{FileFault, FileWarning};

/// A piece of text, and the byte of the file that it is at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    pub at: usize,
}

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

#[derive(Debug, Default)]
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
    /// The fault to report if the file has no jumps but those in a note.
    pub jumps_in_a_note: Option<(usize, FileFault)>,
    /// The keys whose values could not be read, so that their defaults must not be judged.
    pub unreadable: Vec<Key>,
}

impl Draft {
    /// Whether there is no point in reading on.
    pub fn is_hopeless(&self) -> bool {
        self.faults.are_too_many() || self.has_too_many_jumps()
    }

    pub fn has_too_many_jumps(&self) -> bool {
        self.jumps.len() > Board::MAX_SIZE as usize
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
        let missing = match (from.text.trim(), to.text.trim()) {
            ("", "") => Some("this jump has neither a start nor an end".to_owned()),
            ("", _) => self.cell(to).map(|to| format!("the jump to {to} has no start")),
            (_, "") => self.cell(from).map(|from| format!("the jump from {from} has no end")),
            _ => {
                if let (Some(start), Some(end)) = (self.cell(from), self.cell(to)) {
                    self.jumps.push(Written { jump: Jump::new(start, end), kind, at: from.at });
                }
                None
            }
        };
        if let Some(message) = missing {
            self.fault(from.at, message);
        }
    }

    pub fn set(&mut self, key: Key, value: &Node<'_>) {
        if let Err(fault) = self.settings.set(key, value) {
            self.faults.add(value.at, fault);
            if !self.unreadable.contains(&key) {
                self.unreadable.push(key);
            }
        }
    }
}
