use std::fmt;

use ladders_board::Jump;
use serde::Serialize;
use thiserror::Error;

use crate::text::listed;

/// Everything that is wrong with a game file. Its message has a line for each fault.
///
/// ```
/// # use ladders_files::Reader;
/// let error = Reader::new().read("size = 100\njumps = [[96, 104]]").unwrap_err();
/// assert!(error.faults()[0].message().contains("off the board"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct FileError {
    pub(crate) faults: Vec<FileFault>,
    pub(crate) omitted: usize,
    /// Whether so little was read that a list of every fault would not help.
    pub(crate) is_mostly_faults: bool,
}

impl FileError {
    /// The most faults that an error lists.
    pub const MAX_FAULTS: usize = 50;

    pub(crate) fn without_lines(mut self) -> Self {
        for fault in &mut self.faults {
            (fault.line, fault.excerpt) = (None, None);
        }
        self
    }

    /// The faults, never none, in the order of their lines.
    pub fn faults(&self) -> &[FileFault] {
        &self.faults
    }

    /// How many more faults were found than are listed.
    pub fn omitted(&self) -> usize {
        self.omitted
    }
}

impl From<FileFault> for FileError {
    fn from(fault: FileFault) -> Self {
        Self { faults: vec![fault], omitted: 0, is_mostly_faults: false }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<String> = self.faults.iter().map(FileFault::to_string).collect();
        if self.omitted > 0 {
            lines.push(format!("and {} more", self.omitted));
        }
        f.write_str(&lines.join("\n"))
    }
}

/// One reason why a game file is refused. Its texts are short, and hold no control characters.
/// Serialised as `{"message", "help", "line", "cells"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileFault {
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) cells: Vec<u32>,
    #[serde(skip)]
    pub(crate) excerpt: Option<String>,
}

impl FileFault {
    pub(crate) fn new(message: impl ToString) -> Self {
        let message = message.to_string();
        Self { message, help: None, line: None, cells: Vec::new(), excerpt: None }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn with_cells(self, cells: impl IntoIterator<Item = u32>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What would put it right, where that is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The line of the file, from 1, if the fault is on one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The text of that line, or the part of a long line that holds the fault.
    pub fn excerpt(&self) -> Option<&str> {
        self.excerpt.as_deref()
    }

    /// The cells concerned; of a jump, its start and then its end.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }
}

impl fmt::Display for FileFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// Something that the reader had to assume. Serialised as `{"code", "message", "cells"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileWarning {
    code: &'static str,
    message: String,
    cells: Vec<u32>,
}

impl FileWarning {
    pub(crate) fn size_assumed(size: u32) -> Self {
        let message = format!(
            "no size is given, so the board is taken to have {size} cells; say so with `size` or \
             --size"
        );
        Self { code: "size_assumed", message, cells: Vec::new() }
    }

    pub(crate) fn lone_size(size: u64) -> Self {
        let message = format!(
            "the {size} that stands alone before the jumps is taken for the size; say so with \
             `size: {size}`"
        );
        Self { code: "size_assumed", message, cells: Vec::new() }
    }

    pub(crate) fn counts_assumed(row: Jump) -> Self {
        let message = format!(
            "the first row, {} {}, counts the ladders and snakes after it, so it is not taken for a \
             jump; if it is one, write {row}",
            row.from(),
            row.to()
        );
        Self { code: "counts_assumed", message, cells: vec![row.from(), row.to()] }
    }

    pub(crate) fn order_assumed(first: &str, second: &str) -> Self {
        let message = format!(
            "the column under {first} is taken for each jump's start, and that under {second} for \
             its end; name them from and to"
        );
        Self { code: "order_assumed", message, cells: Vec::new() }
    }

    pub(crate) const NOTE_IGNORED: &str = "note_ignored";

    pub(crate) fn note_ignored(key: &str) -> Self {
        let message = format!("{key} marks a note, so the jumps or settings under it are left out");
        Self { code: Self::NOTE_IGNORED, message, cells: Vec::new() }
    }

    pub(crate) fn key_guessed(keys: &[String], done: &str) -> Self {
        let are = if keys.len() == 1 {
            "is not a key of Ladders, and was"
        } else {
            "are not keys of Ladders, and were"
        };
        Self {
            code: "key_guessed",
            message: format!("{} {are} {done}", listed(keys)),
            cells: Vec::new(),
        }
    }

    #[cfg(feature = "workbooks")]
    pub(crate) fn sheets_ignored(names: &[String]) -> Self {
        let message = format!(
            "these sheets are left out: {}; to read one, put it first or name it Jumps",
            listed(names)
        );
        Self { code: "sheet_ignored", message, cells: Vec::new() }
    }

    /// A name for the warning that never changes, such as `size_assumed`.
    pub fn code(&self) -> &'static str {
        self.code
    }
}

impl fmt::Display for FileWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
