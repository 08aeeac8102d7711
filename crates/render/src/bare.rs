use ladders_rules::{Rules, Variant};

use crate::svg::document;
use crate::{BoardPicture, RenderError};

/// A board with no page around it, for a web page to lay pawns over. Lengths are in the units of
/// the SVG's `viewBox`, which begins at 0 0.
#[derive(Clone, Debug, PartialEq)]
pub struct BareBoard {
    /// One `<svg>` element. It has no size of its own, no `id`, style or script, and refers to
    /// nothing outside it.
    pub svg: String,
    /// The width of the `viewBox`.
    pub width: f64,
    /// The height of the `viewBox`.
    pub height: f64,
    /// The number of cells in a full row.
    pub columns: u32,
    /// The cells in order, from 0 if pawns wait off the board and from 1 otherwise.
    pub cells: Vec<CellBox>,
}

/// Where a cell lies in a [`BareBoard`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellBox {
    /// Its number; 0 is the pad under cell 1.
    pub cell: u32,
    /// Its centre, from the left.
    pub x: f64,
    /// Its centre, from the top.
    pub y: f64,
    /// Its width.
    pub width: f64,
    /// Its height.
    pub height: f64,
}

impl BareBoard {
    /// Draws the board of `variant`.
    ///
    /// # Errors
    ///
    /// If the board is too large to draw.
    pub fn new<R: Rules>(variant: &Variant<R>, columns: Option<u32>) -> Result<Self, RenderError> {
        Self::of(&BoardPicture::new(variant).with_columns(columns))
    }

    /// Draws the board of `picture`, with its labels.
    ///
    /// # Errors
    ///
    /// If the board is too large to draw.
    pub fn of<R: Rules>(picture: &BoardPicture<R>) -> Result<Self, RenderError> {
        let art = picture.art()?;
        let (grid, board) = (art.grid, art.board);
        let cells = (board.start().min(1)..=board.size()).map(|cell| {
            let (centre, extent) = (grid.centre(cell), grid.extent(cell));
            CellBox { cell, x: centre.x, y: centre.y, width: extent.x, height: extent.y }
        });
        Ok(Self {
            svg: document(grid.size()).child(art.draw(false)).to_string(),
            width: grid.size().x,
            height: grid.size().y,
            columns: grid.layout.columns(),
            cells: cells.collect(),
        })
    }
}
