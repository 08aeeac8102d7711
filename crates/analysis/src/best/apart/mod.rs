//! The best play of two pawns that never meet, take one roll a turn, and cannot stall.
//!
//! A roll is then the same wherever the rival stands, so the lone pawn's graph serves for both, and
//! each of its edges is applied to a whole line of rivals at once. That needs no further call of
//! the step function, and is many times as fast as the graph of both pawns.

mod forward;

use std::ops::Range;
use std::sync::Arc;

use ladders_rules::internal::{Pawn, StateParts};
use ladders_rules::{Rules, State};

use super::{LonePlay, TIE, Visit};
use crate::chain::{Edge, Node};
use crate::error::Result;
use crate::limits::{Budget, Limits};
use crate::strategy::Point;

/// A *place* is the rank of a lone pawn's state by its cell, and the goal's is the last. A *line*
/// has a value for each place of the rival.
pub(crate) struct Apart<R: Rules> {
    lone: Arc<LonePlay<R>>,
    /// The state at each place.
    states: Vec<usize>,
    /// For each row that is a root, and for the goal, its place.
    places: Vec<usize>,
    /// A line for each place: the lead of a player whose roll has just ended there.
    after: Vec<f64>,
    /// For each row that is a choice, a line of picks.
    picks: Vec<Vec<u8>>,
}

/// Where an edge leads.
enum Target {
    Place(usize),
    /// This row of the same tree, counted from its first.
    Row(usize),
}

impl<R: Rules> Apart<R> {
    pub(super) fn suits(lone: &LonePlay<R>, state: &State<R>) -> bool {
        let (choices, goal) = (&lone.choices, lone.choices.rows.goal());
        let is_one_turn = |edge: Edge| edge.turns == usize::from(choices.ends_roll(edge.target));
        let wins = |_, edge: Edge| edge.target == goal;
        Self::numbers(lone, state).is_some()
            && (0..goal).flat_map(|row| choices.rows.row(row)).all(is_one_turn)
            && choices.each_choice().all(|(row, _)| choices.rows.row(row).len() <= 256)
            && !choices.make_progress(&mut [], |_, _| true, |_| true, wins).contains(&false)
    }

    /// Sweeps the leads until they settle, which they must, since no play can go on for ever.
    pub(super) fn solve(lone: &Arc<LonePlay<R>>, limits: Limits) -> Result<Self> {
        let (choices, count) = (&lone.choices, lone.choices.roots.len());
        let mut states: Vec<usize> = (0..count).collect();
        states.sort_by_key(|&state| lone.nodes.cell(state));
        let mut places = vec![count; choices.rows.goal() + 1];
        states
            .iter()
            .enumerate()
            .for_each(|(at, &state)| places[choices.roots[state] as usize] = at);
        let mut duel =
            Self { lone: Arc::clone(lone), states, places, after: vec![], picks: vec![] };

        let (mut budget, cost) = (limits.budget(), duel.work_per_line() * count);
        let to_start = Edge { target: choices.roots[0] as usize, chance: 1.0, turns: 0, shift: 0 };
        // A sweep looks one round further ahead, and a game lasts as many as a lone pawn's turns.
        budget.foresee(cost as f64 * lone.values.turns_by(to_start))?;
        budget.spend(choices.rows.goal() * count * Budget::STEP / 4)?;
        duel.after = vec![0.0; (count + 1) * count];
        duel.after[count * count..].fill(1.0);
        let mut first_change = None;
        for sweeps in 1.. {
            budget.spend(cost)?;
            let change = duel.sweep();
            // What is still to come is at most about as many such changes as there have been.
            if change * f64::from(sweeps) <= TIE / 10.0 * *first_change.get_or_insert(change) {
                break;
            }
        }
        let mut picks = vec![Vec::new(); choices.rows.goal()];
        duel.each_line_of_options(|row, options| {
            picks[row] = (0..count).map(|rival| first_best(options, rival) as u8).collect();
            Ok(())
        })?;
        Ok(Self { picks, ..duel })
    }

    fn work_per_line(&self) -> usize {
        self.lone.choices.rows.edge_count() + 4 * self.states.len()
    }

    #[inline]
    fn target(&self, edge: Edge, tree: &Range<usize>) -> Target {
        match edge.turns {
            0 => Target::Row(edge.target - tree.start),
            _ => Target::Place(self.places[edge.target]),
        }
    }

    /// The line of leads after `edge`, where `lines` has those of its tree's rows.
    #[inline]
    fn line<'a>(&'a self, edge: Edge, tree: &Range<usize>, lines: &'a [f64]) -> &'a [f64] {
        let count = self.states.len();
        match self.target(edge, tree) {
            Target::Place(place) => &self.after[place * count..][..count],
            Target::Row(row) => &lines[row * count..][..count],
        }
    }

    /// Fills `lines` with the leads of each row of a state's tree. The last is the state's own.
    fn back_up(&self, state: usize, lines: &mut Vec<f64>) {
        let (choices, count) = (&self.lone.choices, self.states.len());
        let tree = choices.rows_of(state);
        lines.resize(tree.len() * count, 0.0);
        for row in tree.clone() {
            let (done, rest) = lines.split_at_mut((row - tree.start) * count);
            let leads = &mut rest[..count];
            leads.fill(if choices.is_choice(row) { -1.0 } else { 0.0 });
            for edge in choices.rows.row(row) {
                let pairs = leads.iter_mut().zip(self.line(edge, &tree, done));
                match choices.is_choice(row) {
                    true => pairs.for_each(|(best, &next)| *best = larger(*best, next)),
                    false => pairs.for_each(|(mean, next)| *mean += edge.chance * next),
                }
            }
        }
    }

    /// Returns the largest change. A mover's lead is the loss of the rival who has just rolled, so
    /// a line is written as a column, several at a time to fill whole lines of the cache.
    fn sweep(&mut self) -> f64 {
        const BLOCK: usize = 8;
        let count = self.states.len();
        let (mut trees, mut changes) = ([const { Vec::new() }; BLOCK], [0.0; BLOCK]);
        for first in (0..count).step_by(BLOCK).rev() {
            let block = first..count.min(first + BLOCK);
            let states = self.states[block.clone()].iter();
            states.zip(&mut trees).for_each(|(&state, lines)| self.back_up(state, lines));
            let leads = trees.each_ref().map(|lines| &lines[lines.len().saturating_sub(count)..]);
            for (rival, after) in self.after.chunks_exact_mut(count).take(count).enumerate() {
                let olds = after[block.clone()].iter_mut();
                for ((old, leads), change) in olds.zip(leads).zip(&mut changes) {
                    *change = larger(*change, (*old + leads[rival]).abs());
                    *old = -leads[rival];
                }
            }
        }
        changes.into_iter().fold(0.0, f64::max)
    }

    /// Gives `visit` each choice, with a line of leads for each of its options.
    fn each_line_of_options(
        &self,
        mut visit: impl FnMut(usize, &[&[f64]]) -> Result<()>,
    ) -> Result<()> {
        let (choices, mut lines) = (&self.lone.choices, Vec::new());
        for &state in &self.states {
            self.back_up(state, &mut lines);
            let tree = choices.rows_of(state);
            for row in tree.clone().filter(|&row| choices.is_choice(row)) {
                let options = choices.rows.row(row).map(|edge| self.line(edge, &tree, &lines));
                visit(row, &Vec::from_iter(options))?;
            }
        }
        Ok(())
    }

    /// The lone pawn's numbers for the mover and the rival.
    fn numbers(lone: &LonePlay<R>, state: &State<R>) -> Option<[u32; 2]> {
        let mover = state.current_seat().filter(|_| state.owed_turns() == [0, 0])?;
        let number = |seat| lone.nodes.number_of(&Node::of(state, seat));
        Some([number(mover)?, number(1 - mover)?])
    }

    /// The places of the mover and the rival.
    pub(super) fn find(&self, state: &State<R>) -> Option<[usize; 2]> {
        let place = |number: u32| self.places[self.lone.choices.roots[number as usize] as usize];
        Some(Self::numbers(&self.lone, state)?.map(place))
    }

    pub(super) fn pick(&self, state: &State<R>, point: &Point) -> Option<usize> {
        let [mover, rival] = self.find(state)?;
        let row = self.lone.choices.row_at(self.states[mover] as u32, point)?;
        Some(self.picks[row][rival].into())
    }

    pub(super) fn choice_count(&self) -> usize {
        self.picks.iter().map(Vec::len).sum()
    }

    pub(super) fn each_choice(&self, state: &mut State<R>, visit: &mut Visit<'_, R>) -> Result<()> {
        let LonePlay { nodes, choices, .. } = &*self.lone;
        let points: rustc_hash::FxHashMap<usize, &Point> = choices.each_choice().collect();
        self.each_line_of_options(|row, options| {
            nodes.get(choices.owners[row] as usize).load(state);
            for (place, &rival) in self.states.iter().enumerate() {
                let Node { cell, memory, .. } = nodes.get(rival);
                state.set_pawn(1, Pawn { cell, owed_turns: 0, memory });
                let leads = Vec::from_iter(options.iter().map(|line| line[place]));
                visit(state, points[&row], self.picks[row][place].into(), &leads)?;
            }
            Ok(())
        })
    }
}

/// Unlike `f64::max`, this is one instruction for several numbers.
#[inline]
fn larger(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}

fn first_best(options: &[&[f64]], rival: usize) -> usize {
    let best = options.iter().map(|line| line[rival]).fold(-1.0, f64::max);
    options.iter().position(|line| line[rival] + TIE >= best).unwrap_or(0)
}
