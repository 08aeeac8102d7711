//! Terminal, SVG and PNG pictures of Snakes and Ladders boards.

mod art;
mod bare;
mod board_picture;
mod error;
mod ink;
mod lettering;
mod page;
mod paper;
mod picture;
#[cfg(feature = "png")]
mod png;
mod point;
mod svg;
mod terminal;
mod words;

pub use board_picture::BoardPicture;
pub use error::RenderError;
pub use ink::Ink;
pub use paper::Paper;
pub use picture::Picture;
pub use terminal::TerminalPicture;

/// What the other Ladders crates need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::bare::{BareBoard, CellBox};
    pub use crate::terminal::{cut_to_width, wrap_to_width};
    pub use crate::words::rules_in_words;
}
