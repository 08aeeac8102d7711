//! From bytes to a checked game.
//!
//! A library parses a standard format into a tree of [`node`]s or into rows. [`tree`] or [`table`]
//! then fills a [`Draft`](draft::Draft), which [`assemble`] checks, so every form gets the same
//! messages.

pub(crate) mod advice;
pub(crate) mod assemble;
mod board;
pub(crate) mod columns;
pub(crate) mod decode;
pub(crate) mod draft;
pub(crate) mod ends;
pub(crate) mod faults;
mod items;
pub(crate) mod jump_keys;
pub(crate) mod key;
pub(crate) mod label;
pub(crate) mod matrix;
pub(crate) mod node;
pub(crate) mod number;
pub(crate) mod row;
pub(crate) mod settings;
pub(crate) mod syntax;
pub(crate) mod table;
pub(crate) mod tree;
