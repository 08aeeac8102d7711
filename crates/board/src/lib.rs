//! Snakes and Ladders boards that are valid by construction.
//!
//! A [`Board`] is checked once, when it is built or deserialised. It never holds a chain, so
//! resolving a cell is one look-up. Most programs use this crate through the `ladders` facade.

mod board;
mod builder;
mod data;
mod error;
mod jump;
mod layout;

pub use board::Board;
pub use builder::BoardBuilder;
pub use error::{BoardError, BoardFault};
pub use jump::Jump;
pub use layout::{Layout, Spot};
