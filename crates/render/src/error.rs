use thiserror::Error;

use crate::BoardPicture;

/// Why a picture cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum RenderError {
    /// `size` is over [`BoardPicture::MAX_SIZE`].
    #[error("cannot draw {size} cells: the limit is {}", BoardPicture::MAX_SIZE)]
    TooManyCells { size: u32 },
    /// The board was to have 0 columns.
    #[error("cannot draw a board with 0 columns")]
    NoColumns,
}
