//! The lone pawn's rolls, in a form to apply to a whole line of rivals at once.

use std::ops::Range;

use super::grid::{Grid, Line, WIDTH};
use crate::best::Choices;
use crate::chain::Edge;

/// How the mover chooses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// The option with the highest value.
    Highest,
    /// The option in the fork's `picks`.
    Picked,
    AtRandom,
}

/// A row of [`Choices`].
pub(super) struct Fork {
    pub(super) row: usize,
    pub(super) is_choice: bool,
    /// The line of a strip that holds this fork's value.
    pub(super) line: usize,
    /// For each edge, the line that it leads to and its chance.
    pub(super) edges: Vec<(usize, f64)>,
    /// For a choice, the best option for each place of the rival, by strips.
    pub(super) picks: Vec<[u8; WIDTH]>,
}

/// For each place, the forks of its roll. The last is the root.
pub(super) struct Trees(pub(super) Vec<Vec<Fork>>);

impl Trees {
    /// `states` has the state at each place, and `places` the place of each state.
    pub(super) fn new(choices: &Choices, states: &[usize], places: &[usize]) -> Self {
        let goal = Grid::goal_line(states.len());
        let tree = |&state: &usize| {
            let rows = choices.rows_of(state);
            let line_of = |row: usize| goal + 1 + row - rows.start;
            let target = |edge: Edge| match choices.owners.get(edge.target) {
                None => goal,
                Some(_) if edge.turns == 0 => line_of(edge.target),
                Some(&state) => places[state as usize],
            };
            let fork = |row| Fork {
                row,
                is_choice: choices.is_choice(row),
                line: line_of(row),
                edges: choices.rows.row(row).map(|edge| (target(edge), edge.chance)).collect(),
                picks: Vec::new(),
            };
            rows.clone().map(fork).collect()
        };
        Self(states.iter().map(tree).collect())
    }

    pub(super) fn grid(&self, at_goal: f64) -> Grid {
        Grid::new(self.0.len(), self.0.iter().map(Vec::len).max().unwrap_or(0), at_goal)
    }

    /// The work of applying the rolls of these `places` to one strip.
    pub(super) fn work(&self, places: Range<usize>) -> usize {
        let edges = self.0[places.clone()].iter().flatten().map(|fork| fork.edges.len());
        (edges.sum::<usize>() + 4 * places.len()) * WIDTH
    }

    /// Runs of places, the last first, such that no roll leads back to an earlier run.
    pub(super) fn stages(&self) -> Vec<Range<usize>> {
        let (mut stages, mut end, mut lowest) = (Vec::new(), self.0.len(), usize::MAX);
        for (place, tree) in self.0.iter().enumerate().rev() {
            let targets = tree.iter().flat_map(|fork| &fork.edges).map(|&(line, _)| line);
            lowest = targets.fold(lowest, usize::min);
            // A stage of less than a strip would waste most of the strip's work.
            if lowest >= place && (end - place >= WIDTH || place == 0) {
                stages.push(place..std::mem::replace(&mut end, place));
            }
        }
        stages
    }

    /// Fills in the value of each fork of the roll from `place`, and returns the root's. `lines`
    /// is the `strip` of a grid of values after the roll.
    #[inline(always)]
    pub(super) fn back_up(&self, place: usize, strip: usize, lines: &mut [Line], way: Way) -> Line {
        let mut value = Line::of(0.0);
        for fork in &self.0[place] {
            let way = if fork.is_choice { way } else { Way::AtRandom };
            value = Line::of(if way == Way::Highest { f64::MIN } else { 0.0 });
            match way {
                Way::Highest => {
                    for &(line, _) in &fork.edges {
                        update(&mut value, &lines[line], |_, best, next| larger(best, next));
                    }
                }
                Way::Picked => {
                    for (option, &(line, _)) in fork.edges.iter().enumerate() {
                        fork.add_if_picked(option, strip, &lines[line], &mut value);
                    }
                }
                Way::AtRandom => {
                    for &(line, chance) in &fork.edges {
                        update(&mut value, &lines[line], |_, mean, next| mean + chance * next);
                    }
                }
            }
            lines[fork.line] = value;
        }
        value
    }

    /// The reverse: spreads the `chances` of being at `place` over where its roll ends.
    #[inline(always)]
    pub(super) fn spread(&self, place: usize, strip: usize, lines: &mut [Line], chances: Line) {
        let mut at_root = Some(chances);
        for fork in self.0[place].iter().rev() {
            let chances = at_root.take().unwrap_or_else(|| std::mem::take(&mut lines[fork.line]));
            for (option, &(line, chance)) in fork.edges.iter().enumerate() {
                match fork.is_choice {
                    true => fork.add_if_picked(option, strip, &chances, &mut lines[line]),
                    false => update(&mut lines[line], &chances, |_, sum, here| sum + chance * here),
                }
            }
        }
    }
}

impl Fork {
    #[inline(always)]
    fn add_if_picked(&self, option: usize, strip: usize, values: &Line, sums: &mut Line) {
        let picks = &self.picks[strip];
        let mask = |rival: usize| u64::from(picks[rival] == option as u8).wrapping_neg();
        update(sums, values, |rival, sum, value| {
            sum + f64::from_bits(value.to_bits() & mask(rival))
        });
    }

    pub(super) fn pick(&self, rival: usize) -> usize {
        self.picks[rival / WIDTH][rival % WIDTH].into()
    }
}

#[inline(always)]
fn update(line: &mut Line, other: &Line, new: impl Fn(usize, f64, f64) -> f64) {
    for rival in 0..WIDTH {
        line[rival] = new(rival, line[rival], other[rival]);
    }
}

/// Unlike `f64::max`, this is one instruction for several numbers.
#[inline(always)]
pub(super) fn larger(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}
