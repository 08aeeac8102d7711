use ladders_board::{Board, Jump, Layout, Spot};

use crate::point::{Point, point};
use crate::{BoardPicture, RenderError};

/// The side of a cell. Everything on the board is measured in these units.
pub(crate) const CELL: f64 = 100.0;
/// The room around the cells, for the frame.
pub(crate) const RIM: f64 = 12.0;
/// The height of the pad under cell 1, where pawns wait off the board.
const PAD: f64 = 70.0;

/// The spot of each cell in the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) layout: Layout,
    has_pad: bool,
}

impl Grid {
    pub(crate) fn new(board: &Board, columns: Option<u32>) -> Result<Self, RenderError> {
        match (board.size(), columns) {
            (size, _) if size > BoardPicture::MAX_SIZE => Err(RenderError::TooManyCells { size }),
            (_, Some(0)) => Err(RenderError::NoColumns),
            (size, _) => {
                Ok(Self { layout: Layout::new(size, columns), has_pad: board.start() == 0 })
            }
        }
    }

    /// The width and height of the whole picture.
    pub(crate) fn size(self) -> Point {
        let cells = point(self.layout.columns().into(), self.layout.rows().into()) * CELL;
        cells + point(2.0 * RIM, 2.0 * RIM + if self.has_pad { PAD } else { 0.0 })
    }

    pub(crate) fn spot(self, cell: u32) -> Option<Spot> {
        self.layout.spot(cell)
    }

    /// The centre of `cell`, or of the pad for 0.
    pub(crate) fn centre(self, cell: u32) -> Point {
        let (column, row) = match self.spot(cell) {
            Some(Spot { row, column }) => (f64::from(column), f64::from(row) + 0.5),
            None => (0.0, -0.5 * PAD / CELL),
        };
        point(column + 0.5, f64::from(self.layout.rows()) - row) * CELL + point(RIM, RIM)
    }

    /// The width and height of `cell`, or of the pad for 0.
    pub(crate) fn extent(self, cell: u32) -> Point {
        point(CELL, if cell == 0 { PAD } else { CELL })
    }

    /// The distance between the ends of `jump`, in cell widths.
    pub(crate) fn span(self, jump: Jump) -> f64 {
        (self.centre(jump.to()) - self.centre(jump.from())).length() / CELL
    }

    /// The cell under `at`, if there is one.
    pub(crate) fn cell_at(self, at: Point) -> Option<u32> {
        let column = (at.x - RIM) / CELL;
        let row = f64::from(self.layout.rows()) - (at.y - RIM) / CELL;
        let spot = Spot { row: row as u32, column: column as u32 };
        self.layout.cell(spot).filter(|_| column >= 0.0 && row >= 0.0)
    }
}
