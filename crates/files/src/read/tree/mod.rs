//! Finding the settings and the jumps in a tree.

mod jumps;
mod note;
pub(crate) mod pointed;
pub(crate) mod walk;
