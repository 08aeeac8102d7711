//! The best play of two pawns that never meet, take one roll a turn, and cannot stall.
//!
//! A roll is then the same wherever the rival stands, so the lone pawn's graph serves for both, and
//! each of its edges is applied to a whole line of rivals at once. That needs no further call of
//! the step function, and is many times as fast as the graph of both pawns.

mod backward;
mod forward;
mod grid;
mod trees;

use std::sync::Arc;

use backward::{Figure, settle};
use grid::{Grid, Line, WIDTH};
use ladders_rules::internal::{Pawn, StateParts};
use ladders_rules::{Rules, State};
use trees::{Fork, Trees, Way};

use super::{LonePlay, TIE, Visit};
use crate::chain::{Edge, Node};
use crate::error::Result;
use crate::limits::{Budget, Limits};
use crate::strategy::Point;
use crate::{Distribution, Odds};

/// A *place* is the rank of a lone pawn's state by its cell.
pub(crate) struct Apart<R: Rules> {
    lone: Arc<LonePlay<R>>,
    /// The state at each place, and the place of each state.
    states: Vec<usize>,
    places: Vec<usize>,
    trees: Trees,
    /// [`Figure::LEAD`] and [`Figure::TURNS`] under best play.
    leads: Grid,
    turns: Grid,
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

    pub(super) fn solve(lone: &Arc<LonePlay<R>>, limits: Limits) -> Result<Self> {
        let (choices, count) = (&lone.choices, lone.choices.roots.len());
        let mut budget = limits.budget();
        // This pays for the memory.
        budget.spend(choices.rows.goal() * count * Budget::STEP / 4)?;
        let (mut states, mut places) = (Vec::from_iter(0..count), vec![0; count]);
        states.sort_by_key(|&state| lone.nodes.cell(state));
        states.iter().enumerate().for_each(|(place, &state)| places[state] = place);
        let mut trees = Trees::new(choices, &states, &places);

        // A sweep looks one round further ahead, and a stage lasts its share of a lone pawn's turns.
        let to_start = Edge { target: choices.roots[0] as usize, chance: 1.0, turns: 0, shift: 0 };
        let sweeps = lone.values.turns_by(to_start) / trees.stages().len() as f64;
        budget.foresee((trees.work(0..count) * count.div_ceil(WIDTH)) as f64 * sweeps)?;

        let [mut leads] = settle(&trees, Figure::LEAD, [Way::Highest], &mut budget)?;
        for strip in Grid::strips_of(&(0..count)) {
            for place in 0..count {
                let lines = leads.strip(strip);
                trees.back_up(place, strip, lines, Way::Highest);
                for fork in trees.0[place].iter_mut().filter(|fork| fork.is_choice) {
                    fork.picks.push(std::array::from_fn(|rival| first_best(fork, lines, rival)));
                }
            }
        }
        let [turns] = settle(&trees, Figure::TURNS, [Way::Picked], &mut budget)?;
        Ok(Self { lone: Arc::clone(lone), states, places, trees, leads, turns })
    }

    /// The lone pawn's numbers for the mover and the rival.
    fn numbers(lone: &LonePlay<R>, state: &State<R>) -> Option<[u32; 2]> {
        let mover = state.current_seat().filter(|_| state.owed_turns() == [0, 0])?;
        let number = |seat| lone.nodes.number_of(&Node::of(state, seat));
        Some([number(mover)?, number(1 - mover)?])
    }

    /// The places of the mover and the rival.
    pub(super) fn find(&self, state: &State<R>) -> Option<[usize; 2]> {
        Some(Self::numbers(&self.lone, state)?.map(|number| self.places[number as usize]))
    }

    fn locate(&self, state: &State<R>) -> [usize; 2] {
        self.find(state).expect("the duel covers the state")
    }

    pub(super) fn odds(&self, state: &State<R>) -> Odds {
        let [mover, rival] = self.locate(state);
        Odds::exact(self.win(state, &self.leads), 0.0, Some(self.turns.get(rival, mover)))
    }

    pub(super) fn against_random(&self, state: &State<R>, limits: Limits) -> Result<Vec<f64>> {
        let ways = [Way::Picked, Way::AtRandom];
        let [_, leads] = settle(&self.trees, Figure::LEAD, ways, &mut limits.budget())?;
        Ok(self.win(state, &leads))
    }

    /// Each seat's chance, from the `leads` of the rival, whose roll has just ended.
    fn win(&self, state: &State<R>, leads: &Grid) -> Vec<f64> {
        let [mover, rival] = self.locate(state);
        let behind = leads.get(rival, mover).clamp(-1.0, 1.0);
        let mut win = vec![(1.0 - behind) / 2.0, (1.0 + behind) / 2.0];
        win.rotate_left(state.current_seat().unwrap_or(0));
        win
    }

    pub(super) fn lengths(&self, state: &State<R>, limits: Limits) -> Result<Distribution> {
        forward::lengths(&self.trees, self.locate(state), limits)
    }

    pub(super) fn pick(&self, state: &State<R>, point: &Point) -> Option<usize> {
        let [mover, rival] = self.find(state)?;
        let row = self.lone.choices.row_at(self.states[mover] as u32, point)?;
        let tree = &self.trees.0[mover];
        Some(tree[row - tree[0].row].pick(rival))
    }

    pub(super) fn choice_count(&self) -> usize {
        self.lone.choices.each_choice().count() * self.states.len()
    }

    pub(super) fn each_choice(&self, state: &mut State<R>, visit: &mut Visit<'_, R>) -> Result<()> {
        let LonePlay { nodes, choices, .. } = &*self.lone;
        let points: rustc_hash::FxHashMap<usize, &Point> = choices.each_choice().collect();
        let mut leads = self.leads.clone();
        for (place, tree) in self.trees.0.iter().enumerate() {
            for strip in Grid::strips_of(&(0..self.states.len())) {
                self.trees.back_up(place, strip, leads.strip(strip), Way::Highest);
            }
            for fork in tree.iter().filter(|fork| fork.is_choice) {
                nodes.get(self.states[place]).load(state);
                for (rival, &number) in self.states.iter().enumerate() {
                    let Node { cell, memory, .. } = nodes.get(number);
                    state.set_pawn(1, Pawn { cell, owed_turns: 0, memory });
                    let options = fork.edges.iter().map(|&(line, _)| leads.get(line, rival));
                    visit(state, points[&fork.row], fork.pick(rival), &Vec::from_iter(options))?;
                }
            }
        }
        Ok(())
    }
}

/// The first option that is as good as any. `lines` has the leads of the fork and its options.
fn first_best(fork: &Fork, lines: &[Line], rival: usize) -> u8 {
    let is_best = |&(line, _): &(usize, f64)| lines[line][rival] + TIE >= lines[fork.line][rival];
    fork.edges.iter().position(is_best).unwrap_or(0) as u8
}
