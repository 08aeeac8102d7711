//! Collecting faults in bounded space, and finding their lines.

use crate::text::printable;
use crate::{FileError, FileFault};

/// Reading stops after this many faults: the rest would never be shown.
const MAX_COUNTED: usize = 10_000;
/// The most characters of a line that are shown, and how many of them come before the fault.
const EXCERPT: usize = 80;
const EXCERPT_LEAD: usize = 30;

#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    /// Each with the byte of the text that it is at, unless it came from an override.
    listed: Vec<(Option<usize>, FileFault)>,
    omitted: usize,
}

impl Faults {
    pub fn add(&mut self, at: impl Into<Option<usize>>, fault: FileFault) {
        let at = at.into();
        self.add_with(|| (at, fault));
    }

    /// Calls `describe` only for a fault that will be listed.
    pub fn add_with(&mut self, describe: impl FnOnce() -> (Option<usize>, FileFault)) {
        if self.listed.len() < FileError::MAX_FAULTS {
            self.listed.push(describe());
        } else {
            self.omitted += 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn first(&self) -> Option<&(Option<usize>, FileFault)> {
        self.listed.first()
    }

    pub fn count(&self) -> usize {
        self.listed.len() + self.omitted
    }

    pub fn are_too_many(&self) -> bool {
        self.omitted >= MAX_COUNTED
    }

    pub fn into_error(mut self, text: &str) -> FileError {
        self.listed.sort_by_key(|&(at, _)| at);
        let (mut line, mut counted) = (1, 0);
        let locate = |(at, mut fault): (Option<usize>, FileFault)| {
            if let Some(at) = at.map(|at| text.floor_char_boundary(at)) {
                line += text[counted..at].bytes().filter(|&byte| byte == b'\n').count();
                counted = at;
                fault.line = Some(line);
                fault.excerpt = Some(excerpt(text, at));
            }
            fault
        };
        let faults = self.listed.into_iter().map(locate).collect();
        FileError { faults, omitted: self.omitted, is_mostly_faults: false }
    }
}

/// An error of one fault.
pub(crate) fn only(text: &str, at: Option<usize>, fault: FileFault) -> FileError {
    Faults { listed: vec![(at, fault)], omitted: 0 }.into_error(text)
}

fn excerpt(text: &str, at: usize) -> String {
    let before = text[..at].char_indices().rev().take_while(|&(_, c)| c != '\n');
    let starts = Vec::from_iter(before.take(EXCERPT).map(|(index, _)| index));
    let (dots, start) = match starts.len() {
        EXCERPT => ("...", starts[EXCERPT_LEAD]),
        _ => ("", starts.last().copied().unwrap_or(at)),
    };
    let shown = EXCERPT.max(text[start..at].chars().count() + EXCERPT_LEAD);
    let line = text[start..].chars().take_while(|&c| c != '\n').take(shown + 1);
    format!("{dots}{}", printable(String::from_iter(line).trim_end(), shown))
}
