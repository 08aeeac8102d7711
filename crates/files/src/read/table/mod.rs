//! Finding the settings and the jumps in rows. Each row is first sorted into a kind, and then read.

pub(crate) mod header;
pub(crate) mod remark;
pub(crate) mod rows;
mod sort;
mod statement;
