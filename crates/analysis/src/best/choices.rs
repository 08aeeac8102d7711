//! The graph of a game in which players choose.

use std::cell::RefCell;
use std::ops::Range;

use ladders_dice::internal::Detail;
use ladders_rules::internal::{Decider, Fork, Walk};
use ladders_rules::{QuestionKind, Rules};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::chain::{Chain, Edge, Leaf, Roller, Rows, turns_ended};
use crate::error::{AnalysisError, Result};
use crate::strategy::Point;

/// Each state has a few rows, which make up the tree of its roll. A row is either a *choice*, with
/// an edge for each option, or a matter of chance. An edge leads to another row of the same tree,
/// which comes earlier, or ends the roll and leads to the *root* of a state, which is its last row.
pub(crate) struct Choices {
    pub(crate) rows: Rows,
    /// For each row, its state.
    pub(crate) owners: Vec<u32>,
    /// For each state, its root.
    pub(crate) roots: Vec<u32>,
    /// For each row that is a choice, the number of its point.
    point_of: Vec<Option<u32>>,
    points: Walk<Point, FxBuildHasher>,
    /// The row for the numbers of a state and a point.
    index: FxHashMap<(u32, u32), u32>,
}

/// Marks a target as the number of a state, until all roots are known.
const STATE: u32 = 1 << 23;

/// A choice whose options are still being played.
struct OpenChoice {
    /// Its place in the path.
    depth: usize,
    point: u32,
    /// The chance of coming here from the choice before.
    chance: f64,
    /// Where its options begin among the loose edges, and where the present one does.
    start: usize,
    option_start: usize,
}

impl Choices {
    pub(crate) fn new() -> Self {
        Self {
            rows: Rows::with_capacity(0),
            owners: Vec::new(),
            roots: Vec::new(),
            point_of: Vec::new(),
            points: Walk::new(u32::MAX),
            index: FxHashMap::default(),
        }
    }

    /// Adds the tree of the next state, which the `roller` holds. For each leaf, `follow` gives the
    /// number of the next state, or `None` after a win, and the shift of the edge.
    pub(crate) fn add_state<R: Rules>(
        &mut self,
        roller: &mut Roller<'_, R>,
        detail: Detail,
        mut follow: impl FnMut(&Leaf<'_, R>) -> Result<(Option<u32>, usize)>,
    ) -> Result<()> {
        let (mut open, mut loose) = (Vec::<OpenChoice>::new(), Vec::<Edge>::new());
        let new_points = RefCell::new(Vec::new());
        let since = |open: &[OpenChoice], path: &[Fork]| -> f64 {
            let depth = open.last().map_or(0, |choice| choice.depth + 1);
            path[depth..].iter().map(|fork| fork.chance).product()
        };
        roller.play_choosing(
            |_, asked, roll, path| {
                new_points.borrow_mut().push(Point::on_path(detail, asked, roll, path));
                None
            },
            |_| {},
            |leaf| {
                let (path, first_new) = (leaf.tree.path(), leaf.tree.first_new());
                self.close_choices(&mut open, &mut loose, first_new)?;
                let is_choice =
                    |&at: &usize| path[at].by == Decider::Question(QuestionKind::Choose);
                let depths = (first_new..path.len()).filter(is_choice);
                for (depth, point) in depths.zip(new_points.borrow_mut().drain(..)) {
                    let point = self.points.reach(&point).map_err(AnalysisError::too_many)?;
                    let (chance, start) = (since(&open, &path[..depth]), loose.len());
                    open.push(OpenChoice { depth, point, chance, start, option_start: start });
                }
                let (state, shift) = follow(&leaf)?;
                let target = state.map_or(Rows::GOAL, |state| state | STATE) as usize;
                let (chance, turns) = (since(&open, path), turns_ended(leaf.step));
                loose.push(Edge { target, chance, turns, shift });
                Ok(())
            },
        )?;
        self.close_choices(&mut open, &mut loose, 0)?;
        let begins_with_choice = matches!(loose[..], [edge] if edge.target < STATE as usize);
        if !begins_with_choice {
            self.add_row(&mut loose, 0, None)?;
        }
        self.roots.push(self.rows.goal() as u32 - 1);
        Ok(())
    }

    /// Ends what a path has left whose forks are new from `first_new` on.
    fn close_choices(
        &mut self,
        open: &mut Vec<OpenChoice>,
        loose: &mut Vec<Edge>,
        first_new: usize,
    ) -> Result<()> {
        while let Some(choice) = open.last_mut().filter(|choice| choice.depth + 1 >= first_new) {
            if loose.len() > choice.option_start + 1 {
                self.add_row(loose, choice.option_start, None)?;
            }
            choice.option_start = loose.len();
            if choice.depth < first_new {
                break;
            }
            let share = 1.0 / (loose.len() - choice.start) as f64;
            loose[choice.start..].iter_mut().for_each(|option| option.chance = share);
            self.add_row(loose, choice.start, Some(choice.point))?;
            loose[choice.start].chance = choice.chance;
            open.pop();
        }
        Ok(())
    }

    /// Makes a row of the loose edges from `start` on, and leaves one edge to it in their place.
    fn add_row(&mut self, loose: &mut Vec<Edge>, start: usize, point: Option<u32>) -> Result<()> {
        let (row, state) = (self.rows.goal(), self.roots.len() as u32);
        if row + 1 >= STATE as usize / 2 {
            return Err(AnalysisError::TooManyStates { limit: STATE / 2 });
        }
        self.rows.add_row(&loose[start..])?;
        self.owners.push(state);
        self.point_of.push(point);
        self.index.extend(point.map(|point| ((state, point), row as u32)));
        loose.truncate(start);
        loose.push(Edge { target: row, chance: 1.0, turns: 0, shift: 0 });
        Ok(())
    }

    /// To be called once all states are added.
    pub(crate) fn link_states(&mut self) {
        let goal = self.rows.goal() as u32;
        self.rows.redirect(|target, _| match target {
            Rows::GOAL => goal,
            STATE.. => self.roots[(target - STATE) as usize],
            row => row,
        });
    }

    pub(crate) fn is_choice(&self, row: usize) -> bool {
        self.point_of[row].is_some()
    }

    /// Every row that is a choice, with its point.
    pub(crate) fn each_choice(&self) -> impl Iterator<Item = (usize, &Point)> {
        let points = self.point_of.iter().enumerate();
        points.filter_map(|(row, point)| Some((row, &self.points.states()[(*point)? as usize])))
    }

    pub(crate) fn rows_of(&self, state: usize) -> Range<usize> {
        let first = state.checked_sub(1).map_or(0, |before| self.roots[before] + 1);
        first as usize..self.roots[state] as usize + 1
    }

    /// Whether an edge to `target` ends the roll.
    pub(crate) fn ends_roll(&self, target: usize) -> bool {
        self.owners.get(target).is_none_or(|&state| self.roots[state as usize] as usize == target)
    }

    pub(crate) fn row_at(&self, state: u32, point: &Point) -> Option<usize> {
        self.index.get(&(state, self.points.number_of(point)?)).map(|&row| row as usize)
    }

    /// The rows in an order in which most edges lead up, if the states are in that of `progress`.
    pub(crate) fn ordered<K: Ord>(&self, progress: impl Fn(usize) -> K) -> Vec<usize> {
        let mut states: Vec<usize> = (0..self.roots.len()).collect();
        states.sort_by_cached_key(|&state| progress(state));
        states.into_iter().flat_map(|state| self.rows_of(state).rev()).collect()
    }

    /// The chain of all rows, in this `order`, if each choice goes as `pick` says, and at random
    /// where it says nothing. Also returns the chain's number for each row.
    pub(crate) fn following(
        &self,
        order: &[usize],
        pick: impl Fn(usize) -> Option<usize>,
    ) -> Result<(Chain, Vec<u32>)> {
        let mut rows = Rows::with_capacity(self.rows.edge_count());
        for row in 0..self.rows.goal() {
            let only = self.is_choice(row).then(|| pick(row)).flatten();
            let (skipped, kept) = only.map_or((0, usize::MAX), |option| (option, 1));
            for edge in self.rows.row(row).skip(skipped).take(kept) {
                rows.push(edge.target as u32, edge.turns, edge.shift)?;
            }
            rows.close_row(if only.is_some() { &[1.0] } else { self.rows.chances(row) })?;
        }
        let mut ranks = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&row, rank)| ranks[row] = rank);
        Ok(Chain::sorted(rows, |row| ranks[row]))
    }
}
