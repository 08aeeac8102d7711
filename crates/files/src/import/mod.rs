//! Our own parser, for what is no standard format: loose text, and literals pasted from programs.
//!
//! It reads what release 0.1.0 read, and is taught no new languages. Only `recognise` calls it.

mod counted;
mod grid;
pub(crate) mod lines;
pub(crate) mod phrase;
pub(crate) mod source;
mod split;
