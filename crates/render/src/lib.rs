//! Terminal, SVG, PNG and PDF pictures of Snakes and Ladders boards.
//!
//! - [`BoardPicture`]: a board to print and play on, or its heat map.
//! - [`LengthPlot`]: how long a game takes, in one variant or several.
//! - [`TerminalPicture`]: a board and its pawns, as text.
//!
//! The first two make a [`Picture`], which is SVG and, with the features `png` and `pdf`, PNG and
//! PDF. Most programs use this crate through the `render` feature of the `ladders` facade.

mod art;
mod bare;
mod board_picture;
mod cards;
mod error;
mod heat;
mod ink;
mod lettering;
mod page;
mod panel;
mod paper;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod plot;
#[cfg(feature = "png")]
mod png;
mod point;
mod scale;
mod svg;
mod terminal;
#[cfg(any(feature = "pdf", feature = "png"))]
mod typeset;
mod words;

pub use board_picture::BoardPicture;
pub use error::RenderError;
pub use ink::Ink;
pub use paper::Paper;
pub use picture::Picture;
pub use plot::LengthPlot;
pub use terminal::TerminalPicture;

/// What the other Ladders crates need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::bare::{BareBoard, CellBox};
    pub use crate::picture::{cell_millimetres, svg_with_page_rule};
    pub use crate::terminal::{cut_to_width, wrap_to_width};
    pub use crate::words::rules_in_words;
}
