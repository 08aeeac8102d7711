//! Chooses how each snake winds and where each ladder stands, so that they keep clear of each
//! other, of the marked cells and of the numbers.

use std::f64::consts::PI;

use ladders_board::{Board, Jump};

use super::grid::{CELL, Grid};
use super::tiles::{NUMBER_OFFSET, signpost_offset};
use crate::point::{Point, point};

/// The side of a square in the map of what is taken.
const SQUARE: f64 = 10.0;

// The cost of passing over each thing.
const NUMBER: u32 = 5;
const JUMP: u32 = 8;
const LANDMARK: u32 = 30;
const OUTSIDE: u32 = 60;

/// A snake's centre line, from the neck to the tail.
#[derive(Clone, Debug)]
pub(super) struct Spine {
    pub(super) neck: Point,
    tail: Point,
    /// 1 if the head looks right, -1 if left.
    pub(super) facing: f64,
    bends: f64,
    swing: f64,
    bow: f64,
}

impl Spine {
    /// The point `share` of the way along.
    pub(super) fn at(&self, share: f64) -> Point {
        let aside = self.swing * (PI * self.bends * share).sin() + self.bow * (PI * share).sin();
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
pub(super) struct Router {
    grid: Grid,
    columns: usize,
    costs: Vec<u32>,
}

impl Router {
    pub(super) fn new(grid: Grid, board: &Board, marked: impl Iterator<Item = u32>) -> Self {
        let [columns, rows] = [grid.size().x, grid.size().y].map(|side| (side / SQUARE) as usize);
        let costs = (0..columns * rows).map(|index| {
            let middle = point((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5);
            if grid.cell_at(middle * SQUARE).is_some() { 0 } else { OUTSIDE }
        });
        let mut router = Self { grid, columns, costs: costs.collect() };
        for cell in 1..=board.size() {
            router.take(grid.centre(cell) + NUMBER_OFFSET, 24.0, NUMBER);
        }
        for cell in board.jumps().iter().flat_map(|jump| [jump.from(), jump.to()]).chain(marked) {
            router.take(router.anchor(cell), 36.0, LANDMARK);
        }
        for &jump in board.jumps() {
            router.take(grid.centre(jump.from()) + signpost_offset(jump), 20.0, LANDMARK);
        }
        router
    }

    /// The foot and the top of a ladder.
    pub(super) fn ladder(&mut self, jump: Jump) -> (Point, Point) {
        let (mut foot, mut top) = (self.anchor(jump.from()), self.anchor(jump.to()));
        if foot.y == top.y {
            // Within a row it still leans upwards.
            (foot.y, top.y) = (foot.y + 8.0, top.y - 4.0);
        }
        let aside = (top - foot).across();
        let samples = |(foot, top): (Point, Point)| {
            shares((top - foot).length()).map(move |share| foot.towards(top, share))
        };
        let choices = [0.0, 14.0, -14.0].map(|shift| (foot + aside * shift, top + aside * shift));
        let best = cheapest(choices, |&ends| {
            self.cost(samples(ends), aside * 14.0) + (4.0 * (ends.0 - foot).length()).round() as u32
        });
        samples(best).for_each(|at| self.claim(at));
        best
    }

    pub(super) fn snake(&mut self, jump: Jump) -> Spine {
        let (head, tail) = (self.anchor(jump.from()), self.anchor(jump.to()));
        let span = (tail - head).length();
        let aside = (tail - head).across() * 10.0;
        let best = cheapest(spines(head, tail), |spine| {
            let passing = self.cost(shares(span).map(|share| spine.at(share)), aside);
            passing + (350.0 * spine.strain().powi(2) + 1.5 * spine.bow.abs()) as u32
        });
        shares(2.0 * span).for_each(|share| self.claim(best.at(share)));
        best
    }

    /// Where a jump meets a cell: clear of the number in the corner.
    fn anchor(&self, cell: u32) -> Point {
        self.grid.centre(cell) + point(4.0, 10.0)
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
                for bow in
                    [0.0, 6.0, -6.0, 12.0, -12.0, 20.0, -20.0].map(|bow| bow * cells.min(5.0))
                {
                    spines.push(Spine { neck, tail, facing, bends, swing, bow });
                }
            }
        }
    }
    spines
}

/// Even steps from 0 to 1, about one for each square of `length`.
fn shares(length: f64) -> impl Iterator<Item = f64> {
    let steps = (length / SQUARE).clamp(1.0, 400.0) as u32;
    (0..=steps).map(move |step| f64::from(step) / f64::from(steps))
}

fn cheapest<T>(choices: impl IntoIterator<Item = T>, cost: impl FnMut(&T) -> u32) -> T {
    choices.into_iter().min_by_key(cost).expect("there is always a choice")
}
