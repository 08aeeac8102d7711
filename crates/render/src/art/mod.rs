//! The board itself, without a page around it.

mod arrow;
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
pub(crate) use tiles::tile;

use crate::error::MOST_JUMP_LENGTH;
use crate::point::point;
use crate::svg::{Element, group};
use crate::{Ink, RenderError};

/// A board that is ready to be drawn.
pub(crate) struct Art<'a> {
    pub(crate) grid: Grid,
    board: &'a Board,
    marks: BTreeMap<u32, Mark>,
    /// The length of all the jumps, in cell widths.
    jump_length: f64,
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
        let jump_length: f64 = board.jumps().iter().map(|&jump| grid.span(jump)).sum();
        if jump_length > f64::from(MOST_JUMP_LENGTH) {
            return Err(RenderError::TooTangled { length: jump_length.ceil() as u32 });
        }
        let mut marks = BTreeMap::from([(board.start(), Mark::Start), (board.size(), Mark::Goal)]);
        marks.extend(rules.skip_cells().iter().map(|&cell| (cell, Mark::Skip)));
        marks.extend(rules.again_cells().iter().map(|&cell| (cell, Mark::Again)));
        Ok(Self { grid, board, marks, jump_length, ink })
    }

    /// The board to play on.
    pub(crate) fn draw(&self) -> Element {
        let Self { grid, board, ink, .. } = *self;
        let tiles = (board.start().min(1)..=board.size()).map(|cell| {
            let marked = self.marks.get(&cell).map(|mark| mark.tile_colour());
            let colour = marked.unwrap_or_else(|| tiles::plain_colour(grid, board, cell));
            tile(grid, cell, ink.area(colour))
        });
        let marks = self
            .marks
            .iter()
            .map(|(&cell, mark)| mark.draw(grid.centre(cell), grid.extent(cell), ink));
        let (jumps, signposts) = self.jumps();
        group()
            .set("font-weight", "bold")
            .children(ink.either(Some(tiles::frame(grid, board)), None))
            .child(group().stroke(ink.either("none", "#777"), 1.2).children(tiles))
            .child(tiles::arrows(grid, board, ink))
            .children(jumps)
            .children(marks)
            .children(signposts)
            .children(tiles::numbers(grid, board, ink))
    }

    /// The board as a diagram: `shades` under plain arrows for the jumps, and `labels` on top.
    pub(crate) fn diagram(&self, shades: Vec<Element>, labels: Vec<Element>) -> Element {
        let Self { grid, board, ink, .. } = *self;
        let blanks = (board.start().min(1)..=board.size()).map(|cell| tile(grid, cell, "none"));
        let pad = (board.start() == 0).then(|| {
            tiles::plate(grid.centre(0) - point(0.0, 17.0), point(70.0, 24.0), 17.0, "Start", ink)
        });
        group()
            .set("font-weight", "bold")
            .children(shades)
            .child(group().stroke("#aaa", 1.0).children(blanks))
            .children(board.jumps().iter().map(|&jump| arrow::arrow(grid, jump, ink)))
            .child(group().set("font-weight", "normal").children(labels))
            .children(pad.into_iter().flatten())
            .children(tiles::numbers(grid, board, ink))
    }

    /// The ladders and the snakes, and their signposts.
    fn jumps(&self) -> (Vec<Element>, Vec<Element>) {
        let Self { grid, board, jump_length, ink, .. } = *self;
        let mut router = Router::new(grid, board, &self.marks, jump_length);
        // On a crowded board they grow slimmer, to leave some of it in sight.
        let girth = (0.65 * f64::from(board.size()) / jump_length).sqrt().clamp(0.6, 1.0);
        let (mut drawn, mut signposts) = (Vec::new(), Vec::new());
        let ladders = board.jumps().iter().filter(|jump| jump.is_ladder());
        for (number, &jump) in ladders.enumerate() {
            drawn.push(ladder::ladder(router.ladder(jump), number, girth, ink));
            let leans_right = grid.centre(jump.to()).x > grid.centre(jump.from()).x;
            signposts.extend(tiles::signpost(
                grid,
                jump,
                if leans_right { -1.0 } else { 1.0 },
                ink,
            ));
        }
        // From the top down, so that no body lies over a head.
        let snakes = board.jumps().iter().rev().filter(|jump| jump.is_snake());
        for (number, &jump) in snakes.enumerate() {
            let spine = router.snake(jump);
            drawn.push(snake::snake(&spine, number, girth, ink));
            signposts.extend(tiles::signpost(grid, jump, spine.facing, ink));
        }
        (drawn, signposts)
    }
}
