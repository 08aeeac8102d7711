use ladders_analysis::AnalysisError;
use thiserror::Error;

use crate::{BoardPicture, LengthPlot};

pub(crate) const MOST_JUMP_LENGTH: u32 = 5000;
pub(crate) const LEAST_DPI: u32 = 10;
pub(crate) const MOST_DPI: u32 = 600;

/// Why a picture cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum RenderError {
    /// `size` is over [`BoardPicture::MAX_SIZE`].
    #[error("cannot draw {size} cells: the limit is {}", BoardPicture::MAX_SIZE)]
    TooManyCells { size: u32 },
    /// The jumps add up to `length` cell widths, which would bury the board.
    #[error(
        "cannot draw jumps that add up to {length} cell widths: the limit is {MOST_JUMP_LENGTH}"
    )]
    TooTangled { length: u32 },
    /// The board was to have 0 columns.
    #[error("cannot draw a board with 0 columns")]
    NoColumns,
    /// A plot already has [`LengthPlot::MAX_VARIANTS`].
    #[error("cannot plot more than {} variants together", LengthPlot::MAX_VARIANTS)]
    TooManyVariants,
    /// The figures for a heat map or a plot cannot be worked out.
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
    /// A PNG cannot have `dpi` dots per inch.
    #[error("cannot make a PNG of {dpi} dots per inch: it takes {LEAST_DPI} to {MOST_DPI}")]
    Resolution { dpi: u32 },
    /// The font of a PNG or a PDF has no `letter`.
    #[error(
        "the built-in font has no {letter:?} (U+{:04X}); change the text, or draw an SVG, which \
         uses the viewer's fonts",
        u32::from(*letter)
    )]
    MissingLetter { letter: char },
    /// The text under the board takes `lines` lines of the smallest print, where `most` fit.
    #[error(
        "the text under the board takes {lines} lines of the smallest print, and {most} fit; use \
         larger paper, or tell the rules more briefly in `instructions`"
    )]
    TooManyRules { lines: usize, most: usize },
}
