//! From bytes to a checked game.
//!
//! Text with brackets or assignments is parsed as a [`tree`]; anything else is read as [`lines`].
//! Both fill a [`Draft`], which [`assemble`] checks, so every form gets the same messages.

mod assemble;
mod board;
mod columns;
mod decode;
mod draft;
mod faults;
mod key;
mod label;
mod lines;
mod matrix;
mod number;
mod settings;
mod tree;

pub(crate) use assemble::{Options, assemble};
pub(crate) use decode::decode;
pub(crate) use draft::{Draft, Written};
pub(crate) use faults::Faults;
pub(crate) use key::Key;
pub(crate) use label::Kind;
pub(crate) use settings::Settings;

use crate::FileError;

/// What `text` says, with its faults. A fault of syntax ends the reading.
pub(crate) fn draft(text: &str) -> Result<Draft, FileError> {
    let mut draft = Draft::default();
    match (tree::parse(text), tree::is_expected(text)) {
        (Ok(root), expected) if expected || tree::is_more_than_lines(&root, text) => {
            tree::read(&root, &mut draft)
        }
        (Err((at, fault)), true) => {
            draft.faults.add(at, fault);
            return Err(draft.faults.into_error(text));
        }
        _ => lines::read(text, &mut draft),
    }
    Ok(draft)
}
