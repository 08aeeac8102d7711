//! Generates Snakes and Ladders boards to a target length.
//!
//! A [`Generator`] keeps a variant's size, dice and rules, and searches for jumps. Every board
//! that it tries is scored by exact analysis, so it serves a user's own policies too. Most programs
//! use this crate through the `generate` feature of the `ladders` facade.

mod budget;
mod difficulty;
mod draft;
mod error;
mod figures;
mod generator;
mod kept;
mod looks;
mod players;
mod polish;
mod random;
mod scorer;
mod search;
mod target;

pub use difficulty::Difficulty;
pub use error::GenerateError;
pub use figures::Figures;
pub use generator::{Generated, Generator};
