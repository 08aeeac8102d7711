//! The board itself, without a page around it.

mod arrow;
mod captions;
mod grid;
mod ladder;
mod marks;
mod route;
mod snake;
mod tiles;

use std::collections::BTreeMap;

use ladders_board::Board;
use ladders_rules::internal::Outline;
use ladders_rules::{Rules, Variant};

use captions::Captions;
pub(crate) use captions::{badge, key_letter};
pub(crate) use grid::{CELL, Grid};
use marks::Mark;
pub(crate) use marks::star;
use route::Router;
pub(crate) use tiles::{cell_name, tile};

use crate::error::MOST_JUMP_LENGTH;
use crate::point::point;
use crate::svg::{Element, group};
use crate::{Ink, RenderError};

/// A board that is ready to be drawn.
pub(crate) struct Art<'a> {
    pub(crate) grid: Grid,
    pub(crate) board: &'a Board,
    marks: BTreeMap<u32, Mark>,
    pub(crate) captions: Captions<'a>,
    /// The length of all the jumps, in cell widths.
    jump_length: f64,
    ink: Ink,
}

impl<'a> Art<'a> {
    pub(crate) fn new<R: Rules>(
        variant: &'a Variant<R>,
        columns: Option<u32>,
        labels: &'a BTreeMap<u32, String>,
        ink: Ink,
    ) -> Result<Self, RenderError> {
        let (board, rules) = (variant.board(), variant.rules().built_in());
        let grid = Grid::new(board, columns)?;
        let jump_length: f64 = board.jumps().iter().map(|&jump| grid.span(jump)).sum();
        if jump_length > f64::from(MOST_JUMP_LENGTH) {
            return Err(RenderError::TooTangled { length: jump_length.ceil() as u32 });
        }
        let captions = Captions::new(board, Outline::all(rules.written_rules(), board), labels);
        let mut marks: BTreeMap<_, _> =
            (1..=board.size()).filter_map(|cell| Some((cell, captions.mark(cell)?))).collect();
        marks.extend([(board.start(), Mark::Start), (board.goal(), Mark::Goal)]);
        marks.extend(rules.skip_cells().iter().map(|&cell| (cell, Mark::Skip)));
        marks.extend(rules.again_cells().iter().map(|&cell| (cell, Mark::Again)));
        Ok(Self { grid, board, marks, captions, jump_length, ink })
    }

    /// The board to play on. If it `has_key`, a list of the rules by letter, its cells show those.
    pub(crate) fn draw(&self, has_key: bool) -> Element {
        let Self { grid, board, ink, .. } = *self;
        let cells = || board.start().min(1)..=board.size();
        let mark = |cell| self.marks.get(&cell).copied();
        let tiles = cells().map(|cell| {
            let marked = mark(cell).and_then(Mark::tile_colour).or(self.captions.colour(cell));
            let colour = marked.unwrap_or_else(|| tiles::plain_colour(grid, board, cell));
            tile(grid, cell, ink.area(colour))
        });
        let captions: BTreeMap<_, _> = cells()
            .filter_map(|cell| Some((cell, self.captions.caption(cell, mark(cell))?)))
            .collect();
        let marks = self.marks.iter().map(|(&cell, mark)| {
            mark.draw(grid.centre(cell), grid.extent(cell), captions.contains_key(&cell), ink)
        });
        let plates = captions.iter().map(|(&cell, words)| captions::plate(grid, cell, words, ink));
        let badges = cells().map(|cell| self.captions.badges(grid, cell, has_key, mark(cell), ink));
        let (jumps, signposts) = self.jumps();
        let signposts = signposts.into_iter().filter(|(cell, _)| !captions.contains_key(cell));
        group()
            .set("font-weight", "bold")
            .children(ink.either(Some(tiles::frame(grid, board)), None))
            .child(group().stroke(ink.either("none", "#777"), 1.2).children(tiles))
            .child(tiles::arrows(grid, board, ink))
            .children(jumps)
            .children(marks)
            .children(signposts.flat_map(|(_, signpost)| signpost))
            .children(plates.flatten())
            .children(badges.flatten())
            .children(tiles::numbers(grid, board, ink))
    }

    /// The board as a diagram: `shades` under plain arrows for the jumps, and `labels` on top.
    pub(crate) fn diagram(&self, shades: Vec<Element>, labels: Vec<Element>) -> Element {
        let Self { grid, board, ink, .. } = *self;
        let blanks = (board.start().min(1)..=board.size()).map(|cell| tile(grid, cell, "none"));
        let pad = (board.start() == 0).then(|| {
            tiles::plate(grid.centre(0) - point(0.0, 17.0), point(70.0, 24.0), 17.0, "Start", ink)
        });
        let goal = (board.has_early_goal()).then(|| {
            let corner = grid.centre(board.goal()) + point(24.0, -32.0);
            tiles::plate(corner, point(44.0, 24.0), 15.0, "Goal", ink)
        });
        group()
            .set("font-weight", "bold")
            .children(shades)
            .child(group().stroke("#aaa", 1.0).children(blanks))
            .children(board.jumps().iter().map(|&jump| arrow::arrow(grid, jump, ink)))
            .child(group().set("font-weight", "normal").children(labels))
            .children(pad.into_iter().chain(goal).flatten())
            .children(tiles::numbers(grid, board, ink))
    }

    /// The ladders and the snakes, and the signpost for the cell where each starts.
    fn jumps(&self) -> (Vec<Element>, Vec<(u32, [Element; 2])>) {
        let Self { grid, board, jump_length, ink, .. } = *self;
        let mut router = Router::new(grid, board, &self.marks, jump_length);
        // On a crowded board they grow slimmer, to leave some of it in sight.
        let girth = (0.65 * f64::from(board.size()) / jump_length).sqrt().clamp(0.6, 1.0);
        let (mut drawn, mut signposts) = (Vec::new(), Vec::new());
        let ladders = board.jumps().iter().filter(|jump| jump.is_ladder());
        for (number, &jump) in ladders.enumerate() {
            drawn.push(ladder::ladder(router.ladder(jump), number, girth, ink));
            let leans_right = grid.centre(jump.to()).x > grid.centre(jump.from()).x;
            let side = if leans_right { -1.0 } else { 1.0 };
            signposts.push((jump.from(), tiles::signpost(grid, jump, side, ink)));
        }
        // From the top down, so that no body lies over a head.
        let snakes = board.jumps().iter().rev().filter(|jump| jump.is_snake());
        for (number, &jump) in snakes.enumerate() {
            let spine = router.snake(jump);
            drawn.push(snake::snake(&spine, number, girth, ink));
            signposts.push((jump.from(), tiles::signpost(grid, jump, spine.facing, ink)));
        }
        (drawn, signposts)
    }
}
