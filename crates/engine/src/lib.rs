//! Games of Snakes and Ladders: players, dice, history, undo, replay and observers.
//!
//! A [`Game`] adds no rule of its own, does no I/O and never prints. [`SharedGame`] puts one
//! behind a lock for threads. Most programs use this crate through the `ladders` facade.

mod error;
mod event;
mod game;
mod new_name;
mod observer;
mod players;
mod shared;
mod timeline;

pub use error::{GameError, ReplayError};
pub use event::{Displaced, TurnResult};
pub use game::{Game, NoDice};
pub use observer::GameObserver;
pub use shared::{GameView, SharedGame};

/// What the other Ladders crates need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::new_name::{NameError, check_new_name, rearranges_text};
    pub use crate::players::Players;
}
