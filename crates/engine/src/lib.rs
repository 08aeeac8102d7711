//! Games of Snakes and Ladders: players, dice, history, undo, replay and observers.
//!
//! A [`Game`] adds no rule of its own, does no I/O and never prints. [`SharedGame`] puts one
//! behind a lock for threads. Most programs use this crate through the `ladders` facade.

mod dealer;
mod error;
mod event;
mod game;
mod input;
mod new_name;
mod observer;
mod piles;
mod players;
mod shared;
mod timeline;
mod view;

pub use error::{GameError, ReplayError};
pub use event::{Displaced, TurnResult};
pub use game::{Game, NoDice, SavedGame};
pub use input::Input;
pub use observer::GameObserver;
pub use shared::SharedGame;
pub use view::GameView;

/// What the other Ladders crates need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::game::{dice_of, dice_thrown};
    pub use crate::input::split_inputs;
    pub use crate::new_name::{NameError, check_new_name, rearranges_text};
    pub use crate::players::Players;
}
