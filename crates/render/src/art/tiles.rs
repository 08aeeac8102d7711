//! What every board has: the frame, the tiles, the arrows between them and the numbers.

use ladders_board::{Board, Jump};

use super::grid::{CELL, Grid, RIM};
use crate::Ink;
use crate::ink::WHITE;
use crate::point::{Point, point};
use crate::svg::{Element, centred_text, group, path, polyline, rounded_rect};

/// From the centre of a cell to the centre of a number of two digits.
pub(super) const NUMBER_OFFSET: Point = point(-25.0, -31.0);

const FRAME: &str = "#2b5c8a";
const PASTELS: [&str; 5] = ["#fff0b5", "#cdeaff", "#ffd9d3", "#d2f1cb", "#e5d8fa"];
const UNUSED: &str = "#e4e7eb";

/// The frame is the union of three boxes: the full rows, the top row, and the pad. The last two
/// reach across the first, so that their round corners leave no notch.
pub(super) fn frame(grid: Grid, board: &Board) -> Element {
    let columns = grid.layout.columns();
    let last_full = board.size() / columns * columns;
    let first_on_top = (board.size() - 1) / columns * columns + 1;
    let (bottom, top) = (grid.centre(1), grid.centre(last_full).y);
    let lowest = board.start().min(1);
    let pad = grid.centre(lowest) - (point(CELL, CELL) - grid.extent(lowest)) * 0.5;
    let boxes = [
        (bottom, point(grid.centre(columns).x, top)),
        (grid.centre(board.size()), point(grid.centre(first_on_top).x, bottom.y)),
        (pad, point(bottom.x, top)),
    ];
    let layer = |colour, rim: f64| {
        group().fill(colour).children(boxes.map(|(a, b)| {
            let extent =
                point((a.x - b.x).abs(), (a.y - b.y).abs()) + point(1.0, 1.0) * (CELL + 2.0 * rim);
            rounded_rect(a.towards(b, 0.5), extent, 13.0 + rim)
        }))
    };
    group().child(layer(FRAME, RIM - 1.0)).child(layer(WHITE, 2.0))
}

/// The colour of a cell with no mark. No two neighbours have the same.
pub(super) fn plain_colour(grid: Grid, board: &Board, cell: u32) -> &'static str {
    match grid.spot(cell).filter(|_| board.contains(cell)) {
        Some(place) => PASTELS[(place.column + 2 * place.row) as usize % PASTELS.len()],
        None => UNUSED,
    }
}

pub(crate) fn tile(grid: Grid, cell: u32, colour: &str) -> Element {
    rounded_rect(grid.centre(cell), grid.extent(cell) - point(4.0, 4.0), 11.0).fill(colour)
}

/// Shows the way: an arrow from the start, into each row, and on from the row's first cell.
pub(super) fn arrows(grid: Grid, board: &Board, ink: Ink) -> Element {
    let columns = grid.layout.columns();
    let turns =
        (board.start()..board.size()).filter(|&cell| cell == board.start() || cell % columns < 2);
    let arrow = |cell: u32| {
        let way = (grid.centre(cell + 1) - grid.centre(cell)).unit();
        let base = grid.centre(cell + 1) - way * (CELL / 2.0 + 5.0);
        polyline([base + way.across() * 9.0, base + way * 12.0, base - way.across() * 9.0]) + "Z"
    };
    path(turns.map(arrow).collect::<String>()).fill(ink.either("#6f93b8", "#999"))
}

/// Each cell's number on a plate of its own, which keeps it readable over a snake.
pub(super) fn numbers(grid: Grid, board: &Board, ink: Ink) -> impl Iterator<Item = Element> {
    // Many cells are small on paper, so their numbers take more of them.
    let usual = (10.0 + f64::from(grid.layout.columns().max(grid.layout.rows()))).clamp(22.0, 28.0);
    (1..=board.size()).flat_map(move |cell| {
        let digits = cell.to_string();
        let size = if digits.len() < 3 { usual } else { usual - 2.0 };
        let height = usual + 5.0;
        let extent = point((0.7 * size * digits.len() as f64 + 8.0).max(height), height);
        plate(grid.centre(cell) + extent * 0.5 - point(45.0, 45.0), extent, size, &digits, ink)
    })
}

pub(super) fn plate(
    centre: Point,
    extent: Point,
    size: f64,
    words: &str,
    ink: Ink,
) -> [Element; 2] {
    [
        rounded_rect(centre, extent, 10.0).fill(WHITE).stroke(ink.either("#8fa6bf", "#bbb"), 1.0),
        centred_text(centre, size, words).fill(ink.dark()),
    ]
}

/// An arrow and the cell that `jump` leads to.
pub(super) fn destination(jump: Jump) -> String {
    format!("{}{}", if jump.is_snake() { '↓' } else { '↑' }, cell_name(jump.to()))
}

/// The pad has no number.
pub(crate) fn cell_name(cell: u32) -> String {
    if cell == 0 { "Start".to_owned() } else { cell.to_string() }
}

/// Says where a jump leads, which settles any doubt on a crowded board. It stands in the lower
/// right corner if `side` is 1, and in the lower left if it is -1.
pub(super) fn signpost(grid: Grid, jump: Jump, side: f64, ink: Ink) -> [Element; 2] {
    let words = destination(jump);
    let plate = point(9.0 * words.chars().count() as f64 + 7.0, 17.0);
    let centre = grid.centre(jump.from()) + point(side * (45.0 - plate.x / 2.0), 38.0);
    [
        rounded_rect(centre, plate, 8.5).fill(ink.area(ink.dark())),
        centred_text(centre, 13.0, &words).fill(ink.either(WHITE, ink.dark())),
    ]
}
