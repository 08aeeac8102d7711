//! What the other Ladders crates need beyond the public API. It may change in any release.

pub use crate::keys::{Flag, KEYS, KeySpec, Keys, Takes};
use crate::read::key::Key;
pub use crate::whole_file::write_whole;
use crate::{FileError, Reader};

/// The words that `key` takes; none if it takes numbers or free text.
pub fn choices(key: &str) -> Vec<&'static str> {
    Key::of(key).map_or_else(Vec::new, Key::choices)
}

/// Drops the jumps before a game is checked, for a caller who will replace them.
pub fn without_jumps(mut reader: Reader) -> Reader {
    reader.options.keeps_jumps = false;
    reader
}

/// Keeps only the first faults of a file that is mostly faults, for a message that fits a screen.
pub fn abridged(mut error: FileError) -> FileError {
    if error.is_mostly_faults {
        error.omitted += error.faults.drain(3..).count();
    }
    error
}

/// For a text that the user has never seen.
pub fn without_lines(error: FileError) -> FileError {
    error.without_lines()
}
