//! The board itself, without a page around it.

mod grid;
mod ladder;
mod marks;
mod route;
mod snake;
mod tiles;

use std::collections::BTreeMap;

use ladders_board::Board;
use ladders_rules::{Rules, Variant};

pub(crate) use grid::{CELL, Grid};
use marks::Mark;
pub(crate) use marks::star;
use route::Router;

use crate::svg::{Element, group};
use crate::{Ink, RenderError};

/// A board that is ready to be drawn.
pub(crate) struct Art<'a> {
    pub(crate) grid: Grid,
    board: &'a Board,
    marks: BTreeMap<u32, Mark>,
    ink: Ink,
}

impl<'a> Art<'a> {
    pub(crate) fn new<R: Rules>(
        variant: &'a Variant<R>,
        columns: Option<u32>,
        ink: Ink,
    ) -> Result<Self, RenderError> {
        let (board, rules) = (variant.board(), variant.rules().built_in());
        let grid = Grid::new(board, columns)?;
        let mut marks = BTreeMap::from([(board.start(), Mark::Start), (board.size(), Mark::Goal)]);
        marks.extend(rules.skip_cells().iter().map(|&cell| (cell, Mark::Skip)));
        marks.extend(rules.again_cells().iter().map(|&cell| (cell, Mark::Again)));
        Ok(Self { grid, board, marks, ink })
    }

    /// The board to play on.
    pub(crate) fn draw(&self) -> Element {
        let Self { grid, board, ink, .. } = *self;
        let tiles = (board.start().min(1)..=board.size()).map(|cell| {
            let marked = self.marks.get(&cell).map(|mark| mark.tile_colour());
            let colour = marked.unwrap_or_else(|| tiles::plain_colour(grid, board, cell));
            tiles::tile(grid, cell, ink.area(colour))
        });
        let marks = self
            .marks
            .iter()
            .map(|(&cell, mark)| mark.draw(grid.centre(cell), grid.extent(cell), ink));
        group()
            .set("font-weight", "bold")
            .children(ink.either(Some(tiles::frame(grid, board)), None))
            .child(group().stroke(ink.either("none", "#777"), 1.2).children(tiles))
            .child(tiles::arrows(grid, board, ink))
            .children(self.jumps(ink))
            .children(marks)
            .children(board.jumps().iter().flat_map(|&jump| tiles::signpost(grid, jump, ink)))
            .children((1..=board.size()).flat_map(|cell| tiles::number(grid, cell, ink)))
    }

    fn jumps(&self, ink: Ink) -> Vec<Element> {
        let mut router = Router::new(self.grid, self.board, self.marks.keys().copied());
        let mut drawn = Vec::new();
        for &jump in self.board.jumps().iter().filter(|jump| jump.is_ladder()) {
            let (foot, top) = router.ladder(jump);
            drawn.push(ladder::ladder(foot, top, ink));
        }
        // From the top down, so that no body lies over a head.
        let snakes = self.board.jumps().iter().rev().filter(|jump| jump.is_snake());
        for (number, &jump) in snakes.enumerate() {
            drawn.push(snake::snake(&router.snake(jump), number, ink));
        }
        drawn
    }
}
