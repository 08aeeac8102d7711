//! Chooses how each snake winds and where each ladder stands, so that they keep clear of each
//! other, of the marked cells and of the numbers.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use ladders_board::{Board, Jump};

use super::grid::{CELL, Grid};
use super::marks::{ICON_OFFSET, Mark};
use super::tiles::NUMBER_OFFSET;
use crate::point::{Point, point};

/// The side of a square in the map of what is taken.
const SQUARE: f64 = 10.0;

// The cost of passing over each thing.
const NUMBER: u32 = 5;
const JUMP: u32 = 12;
const LANDMARK: u32 = 45;
const OUTSIDE: u32 = 120;

/// A snake's centre line, from the neck to the tail.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spine {
    pub(super) neck: Point,
    tail: Point,
    /// 1 if the head looks right, -1 if left.
    pub(super) facing: f64,
    bends: f64,
    swing: f64,
    /// Broad detours to the side: of the whole body, and of its halves against each other.
    bows: [f64; 2],
}

impl Spine {
    /// The point `share` of the way along.
    pub(super) fn at(&self, share: f64) -> Point {
        let wave = |bends: f64, height: f64| height * (PI * bends * share).sin();
        let aside =
            wave(self.bends, self.swing) + wave(1.0, self.bows[0]) + wave(2.0, self.bows[1]);
        self.neck.towards(self.tail, share) + (self.tail - self.neck).across() * aside
    }

    /// The distance from the neck to the tail as the crow flies.
    pub(super) fn span(&self) -> f64 {
        (self.tail - self.neck).length()
    }

    /// How badly it bends at the neck, which should leave the head down and to the back.
    fn strain(&self) -> f64 {
        let leaving = (self.at(10.0 / self.span()) - self.neck).unit();
        (leaving - point(-0.6 * self.facing, 0.8)).length()
    }
}

/// Routes jumps one at a time, each around those before it.
pub(super) struct Router<'a> {
    marks: &'a BTreeMap<u32, Mark>,
    grid: Grid,
    columns: usize,
    costs: Vec<u32>,
    tries_detours: bool,
}

impl<'a> Router<'a> {
    pub(super) fn new(
        grid: Grid,
        board: &Board,
        marks: &'a BTreeMap<u32, Mark>,
        jump_length: f64,
    ) -> Self {
        let [columns, rows] = [grid.size().x, grid.size().y].map(|side| (side / SQUARE) as usize);
        let costs = (0..columns * rows).map(|index| {
            let middle = point((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5);
            if grid.cell_at(middle * SQUARE).is_some() { 0 } else { OUTSIDE }
        });
        // A tangle leaves no free way to find, and the search would take long.
        let tries_detours = jump_length < 600.0;
        let mut router = Self { marks, grid, columns, costs: costs.collect(), tries_detours };
        for cell in 1..=board.size() {
            router.take(grid.centre(cell) + NUMBER_OFFSET, 24.0, NUMBER);
        }
        for cell in board
            .jumps()
            .iter()
            .flat_map(|jump| [jump.from(), jump.to()])
            .chain(marks.keys().copied())
        {
            router.take(router.anchor(cell), 40.0, LANDMARK);
        }
        router
    }

    /// The foot and the top of a ladder.
    pub(super) fn ladder(&mut self, jump: Jump) -> (Point, Point) {
        let (mut foot, mut top) = (self.anchor(jump.from()), self.anchor(jump.to()));
        if (foot.y - top.y).abs() < CELL / 2.0 {
            // Within a row it still leans upwards.
            (foot.y, top.y) = (foot.y + 8.0, top.y - 4.0);
        }
        let aside = (top - foot).across();
        let samples = |(foot, top): (Point, Point)| {
            shares((top - foot).length()).map(move |share| foot.towards(top, share))
        };
        let top_may_move = !self.marks.contains_key(&jump.to());
        let choices = [0.0, 14.0, -14.0].map(|shift| {
            (foot + aside * shift, if top_may_move { top + aside * shift } else { top })
        });
        let best = cheapest(choices, |&ends| {
            self.cost(samples(ends), aside * 14.0) + (4.0 * (ends.0 - foot).length()).round() as u32
        });
        samples(best).for_each(|at| self.claim(at));
        best
    }

    pub(super) fn snake(&mut self, jump: Jump) -> Spine {
        let head = self.anchor(jump.from());
        let tail = match jump.to() {
            // Beside the pad's flag, which is too small to slip under.
            0 => self.grid.centre(0) + point(31.0, 2.0),
            cell => self.anchor(cell),
        };
        let span = (tail - head).length();
        let aside = (tail - head).across() * 14.0;
        let cost = |spine: &Spine| {
            // Every way begins and ends on the snake's own landmarks.
            let clear = |at: &Point| (*at - head).length().min((*at - tail).length()) > 45.0;
            let passing = self.cost(shares(span).map(|share| spine.at(share)).filter(clear), aside);
            let detour = spine.bows[0].abs() + 2.0 * spine.bows[1].abs();
            passing + (400.0 * spine.strain().powi(2) + detour) as u32
        };
        let bowed = |mut spine: Spine| {
            // A short snake has no room for a second bow on top of its bends.
            let room = [(span / CELL).min(6.0), (span / CELL - 2.5).clamp(0.0, 3.5)];
            for bow in [0, 1, 0].into_iter().filter(|_| self.tries_detours) {
                let choices = [0.0, 4.0, -4.0, 9.0, -9.0, 14.0, -14.0, 20.0, -20.0].map(|height| {
                    let mut choice = spine;
                    choice.bows[bow] = height * room[bow];
                    choice
                });
                spine = cheapest(choices, cost);
            }
            spine
        };
        let best = cheapest(spines(head, tail).into_iter().map(bowed), cost);
        shares(2.0 * span).for_each(|share| self.claim(best.at(share)));
        best
    }

    /// Where a jump meets a cell: under its icon, or else clear of the number in the corner.
    fn anchor(&self, cell: u32) -> Point {
        self.grid.centre(cell)
            + if self.marks.contains_key(&cell) { ICON_OFFSET } else { point(3.0, 8.0) }
    }

    fn cost(&self, line: impl Iterator<Item = Point>, half_width: Point) -> u32 {
        let edges = line.flat_map(|at| [at - half_width, at + half_width]);
        edges.map(|at| self.square(at).map_or(OUTSIDE, |index| self.costs[index])).sum()
    }

    fn claim(&mut self, at: Point) {
        self.take(at, 22.0, JUMP);
    }

    fn take(&mut self, centre: Point, radius: f64, cost: u32) {
        let reach = (radius / SQUARE) as i32;
        for (x, y) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y))) {
            let offset = point(x.into(), y.into()) * SQUARE;
            if let Some(index) = self.square(centre + offset).filter(|_| offset.length() <= radius)
            {
                self.costs[index] = self.costs[index].max(cost);
            }
        }
    }

    fn square(&self, at: Point) -> Option<usize> {
        let (column, row) = ((at.x / SQUARE) as usize, (at.y / SQUARE) as usize);
        let index = row * self.columns + column;
        (at.x >= 0.0 && at.y >= 0.0 && column < self.columns && index < self.costs.len())
            .then_some(index)
    }
}

/// The ways that a snake might lie between two cells.
fn spines(head: Point, tail: Point) -> Vec<Spine> {
    let cells = (tail - head).length() / CELL;
    let fewest_bends = (1.0 + 0.62 * cells).round().max(2.0);
    let mut spines = Vec::new();
    for facing in [1.0, -1.0] {
        let neck = head + point(-13.0 * facing, 0.0);
        for bends in [fewest_bends, fewest_bends + 1.0] {
            // A tighter bend would fold the body over itself.
            let swing = (0.27 * (tail - neck).length() / bends).min(34.0);
            for swing in [swing, -swing] {
                spines.push(Spine { neck, tail, facing, bends, swing, bows: [0.0; 2] });
            }
        }
    }
    spines
}

/// Even steps from 0 to 1, about one for each square of `length`.
fn shares(length: f64) -> impl Iterator<Item = f64> {
    let steps = (length / SQUARE).max(1.0) as u32;
    (0..=steps).map(move |step| f64::from(step) / f64::from(steps))
}

fn cheapest<T>(choices: impl IntoIterator<Item = T>, cost: impl FnMut(&T) -> u32) -> T {
    choices.into_iter().min_by_key(cost).expect("there is always a choice")
}
