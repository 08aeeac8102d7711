//! What makes a drawn board look like one from a shop. Distances are in cells.

use ladders_board::{Jump, Layout, Spot};

use crate::random::Random;

/// With more jumps than this no drawing is legible, and they are not compared with each other.
const MOST_COMPARED: usize = 300;

/// An end that is nearer than this to another jump begins to be hidden by it.
const CLEARANCE: f64 = 1.15;

// What each fault adds to a board's ugliness.
const CROSSING: f64 = 2.0;
const CROSSING_ITS_KIND: f64 = 3.5;
const HIDDEN_END: f64 = 9.0;
const CROWDING: f64 = 1.5;
const CROWDING_ITS_KIND: f64 = 3.0;
const WRONG_LENGTH: f64 = 5.0;
const FLATNESS: f64 = 1.5;
const UPRIGHT: f64 = 0.3;
const SHALLOW_CROSSING: f64 = 5.0;
const UNGUARDED_GOAL: f64 = 3.0;

type Point = [f64; 2];

#[derive(Debug)]
pub(crate) struct Looks {
    layout: Layout,
    /// The side of the square that each jump would have to itself.
    spacing: f64,
    /// The length that suits each jump. They differ, which mixes the lengths.
    lengths: Vec<f64>,
    /// The number of jumps, with those that are kept.
    jumps: usize,
    /// The snake whose head should lie near the goal, and the first cell that is.
    guard: usize,
    near_the_goal: u32,
}

/// How a board looks, or what one jump adds to that.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blemishes {
    pub(crate) ugliness: f64,
    pub(crate) crossings: usize,
}

impl Looks {
    pub(crate) fn new(size: u32, columns: Option<u32>, [snakes, ladders, kept]: [u32; 3]) -> Self {
        let jumps = snakes + ladders + kept;
        let layout = Layout::new(size, columns);
        let (rows, columns) = (f64::from(layout.rows()), f64::from(layout.columns()));
        let spacing = (rows * columns / f64::from(jumps.max(1))).sqrt();
        let shortest = (0.75 * spacing).min(0.3 * rows).max(1.4);
        let longest = (3.0 * spacing).min(0.75 * rows).max(shortest);
        // Most are short, and a few are long.
        let lengths = |count: u32| {
            let place = move |index| (f64::from(index) + 0.5) / f64::from(count);
            (0..count).map(move |index| shortest + (longest - shortest) * place(index).powi(2))
        };
        Self {
            layout,
            spacing,
            jumps: jumps as usize,
            guard: snakes as usize / 3,
            near_the_goal: size - layout.columns() / 2,
            lengths: lengths(snakes).chain(lengths(ladders)).collect(),
        }
    }

    /// Whether `jump` changes row, and is not so flat that it runs along one.
    pub(crate) fn allows(&self, jump: Jump) -> bool {
        let [across, up] = self.extent(jump);
        up >= 1.0 && across <= 2.0 * up
    }

    pub(crate) fn most_crossings(&self) -> usize {
        self.jumps / 4
    }

    pub(crate) fn compares_jumps(&self) -> bool {
        self.jumps <= MOST_COMPARED
    }

    /// The number of cells that the jump in `slot` should span, roughly.
    pub(crate) fn span(&self, slot: usize) -> u32 {
        (self.lengths[slot] * f64::from(self.layout.columns())) as u32
    }

    /// Whether rows are so long that a span picked at random is nearly always too flat.
    pub(crate) fn is_wide(&self) -> bool {
        self.layout.columns() > 64
    }

    /// A jump from `from` that suits `slot`. Where it would leave the board, it goes nowhere.
    pub(crate) fn aim(&self, slot: usize, from: u32, is_snake: bool, random: &mut Random) -> Jump {
        let rows = random.within(1..=self.lengths[slot] as u32 + 1);
        let columns = random.within(0..=rows);
        let across = random.either_way(columns);
        let end = self.layout.spot(from).and_then(|Spot { row, column }| {
            let row = if is_snake { row.checked_sub(rows)? } else { row + rows };
            self.layout.cell(Spot { row, column: column.checked_add_signed(across)? })
        });
        Jump::new(from, end.unwrap_or(from))
    }

    pub(crate) fn columns(&self) -> u32 {
        self.layout.columns()
    }

    /// What `jump` adds to a board, in `slot` and beside the `others`.
    pub(crate) fn blemishes(
        &self,
        slot: usize,
        jump: Jump,
        others: impl Iterator<Item = Jump>,
    ) -> Blemishes {
        let [across, up] = self.extent(jump);
        let (length, wanted) = (norm([across, up]), self.lengths[slot]);
        let mut ugliness = WRONG_LENGTH * (length - wanted).powi(2) / (length * wanted)
            + FLATNESS * (across / up - 1.0).max(0.0)
            + if across == 0.0 { UPRIGHT * up } else { 0.0 };
        if slot == self.guard && jump.is_snake() && jump.from() < self.near_the_goal {
            ugliness += UNGUARDED_GOAL;
        }
        let mut crossings = 0;
        let line = self.line(jump);
        for other in others.take_while(|_| self.compares_jumps()) {
            let (same_kind, other) = (other.is_snake() == jump.is_snake(), self.line(other));
            if cross(line, other) {
                crossings += 1;
                ugliness += if same_kind { CROSSING_ITS_KIND } else { CROSSING };
                ugliness += SHALLOW_CROSSING * alignment(line, other);
            }
            for (ends, line) in [(line, other), (other, line)] {
                let hidden = |end| closeness(distance_to(line, end), CLEARANCE);
                ugliness += HIDDEN_END * (hidden(ends[0]) + hidden(ends[1]));
            }
            let apart = norm(from_to(middle(line), middle(other)));
            ugliness += CROWDING * closeness(apart, 1.3 * self.spacing);
            if same_kind {
                let starts_apart = norm(from_to(line[0], other[0]));
                ugliness +=
                    CROWDING_ITS_KIND * closeness(apart.min(starts_apart), 1.8 * self.spacing);
            }
        }
        Blemishes { ugliness, crossings }
    }

    fn line(&self, jump: Jump) -> [Point; 2] {
        [jump.from(), jump.to()].map(|cell| {
            // A kept snake may lead off the board, to beside the first cell.
            let place = self.layout.spot(cell.max(1)).expect("a jump's ends are on the board");
            [place.column.into(), place.row.into()]
        })
    }

    fn extent(&self, jump: Jump) -> Point {
        let [from, to] = self.line(jump);
        from_to(from, to).map(f64::abs)
    }
}

/// 1 at no distance, easing to 0 at `reach`.
fn closeness(distance: f64, reach: f64) -> f64 {
    (1.0 - distance / reach).max(0.0).powi(2)
}

fn from_to(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn norm(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

fn middle([a, b]: [Point; 2]) -> Point {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}

fn distance_to([a, b]: [Point; 2], point: Point) -> f64 {
    let (along, offset) = (from_to(a, b), from_to(a, point));
    let share = (dot(offset, along) / dot(along, along)).clamp(0.0, 1.0);
    norm(from_to(along.map(|part| part * share), offset))
}

/// 1 for parallel lines, and 0 for lines at right angles.
fn alignment([a, b]: [Point; 2], [c, d]: [Point; 2]) -> f64 {
    let (one, other) = (from_to(a, b), from_to(c, d));
    dot(one, other).powi(2) / (dot(one, one) * dot(other, other))
}

/// Whether each line has the ends of the other on opposite sides.
fn cross(one: [Point; 2], other: [Point; 2]) -> bool {
    let separates = |[a, b]: [Point; 2], ends: [Point; 2]| {
        let [x, y] = from_to(a, b);
        let [first, second] = ends.map(|end| dot([-y, x], from_to(a, end)));
        first * second < 0.0
    };
    separates(one, other) && separates(other, one)
}
