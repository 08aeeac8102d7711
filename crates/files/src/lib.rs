//! Game files, presets and records for the Ladders engine.
//!
//! A [`GameFile`] is a variant with a name. A [`Reader`] makes one from a [`Preset`], or from a
//! board as people write it down: TOML, JSON, a Python or JavaScript literal, a spreadsheet, a
//! list of pairs or a matrix. Most programs use this crate through the `ladders` facade.

mod canonical;
mod fault;
mod game_file;
#[doc(hidden)]
pub mod internal;
mod keys;
mod lock;
mod preset;
mod read;
mod reader;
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
