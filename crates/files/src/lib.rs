//! Game files, presets and records for the Ladders engine.
//!
//! A [`GameFile`] is a variant with a name. A [`Reader`] makes one from a [`Preset`], from a game
//! file in TOML or JSON, or from a board that was written for something else, such as YAML, a
//! spreadsheet or a pasted list. The feature `workbooks` adds xlsx and ods. Most programs use this
//! crate through the `ladders` facade.

mod canonical;
mod fault;
mod game_file;
mod import;
#[doc(hidden)]
pub mod internal;
mod join;
mod keys;
mod lock;
mod parsed;
mod preset;
mod read;
mod reader;
mod recognise;
mod record;
mod strict;
mod text;
mod whole_file;
mod write;

pub use fault::{FileError, FileFault, FileWarning};
pub use game_file::GameFile;
pub use preset::Preset;
pub use reader::{Reader, Reading};
pub use record::{Record, RecordError, RecordFile};
