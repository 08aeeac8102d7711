//! The chain of all the pawns together, for rules under which they affect each other.

use ladders_rules::internal::Explore;
use ladders_rules::{Properties, Rules, State, Transition, Variant};

use super::tables::MAX_SEATS;
use super::{Odds, Solution, Tables, shift_of};
use crate::Distribution;
use crate::chain::{Chain, PawnChain, Roller, Rows, turns_ended};
use crate::error::{AnalysisError, Result};
use crate::limits::Limits;
use crate::strategy::Guide;

/// The odds from every state that can follow one state.
pub(crate) struct Joint<R: Rules> {
    pub(crate) tables: Tables<R>,
    pub(crate) solution: Solution,
    /// Whether a player ever has a choice.
    pub(crate) has_choice: bool,
}

impl<R: Rules> Joint<R> {
    /// `root` has passed [`foresee_joint_chain`].
    pub(super) fn solve(
        variant: &Variant<R>,
        root: &State<R>,
        guide: &Guide<R>,
        limits: Limits,
    ) -> Result<Self> {
        let seats = root.positions().len();
        let seats_are_alike = variant.properties().contains(Properties::IGNORES_SEAT_NUMBERS);
        let mut tables = Tables::new(root, seats_are_alike, limits)?;
        let mut roller = Roller::new(variant, seats, limits)?;
        let (mut rows, mut order) = (Rows::with_capacity(0), Vec::new());
        let mut ways = Vec::new();
        let total_of = |state: &State<R>| state.positions().iter().sum::<u32>();
        while tables.expand(&mut roller.before).is_some() {
            let (total, mut always_moves) = (total_of(&roller.before), true);
            let read = |after: &State<R>, step: &Transition| {
                always_moves &= total_of(after) != total;
                Ok((tables.key_after(after, step)?, turns_ended(step), shift_of(after, step)))
            };
            roller.ways(guide, &mut ways, |_| None, |_| {}, read)?;
            // Of nodes with the same cells, one that may stand still depends on the others.
            let standing = Tables::standing(&roller.before, variant.board());
            order.push((standing << 1 | u64::from(always_moves), order.len() as u32));
            // Looked up together, the keys wait for memory together.
            for (key, turns, shift) in ways.drain(..) {
                rows.push(key.map_or(Ok(Rows::GOAL), |key| tables.reach(key))?, turns, shift)?;
            }
            rows.close_row(&roller.chances)?;
        }
        order.sort_unstable();
        let mut ranks = vec![0; order.len()];
        order.into_iter().zip(0..).for_each(|((_, found), rank)| ranks[found as usize] = rank);
        let (chain, numbers) = Chain::sorted(rows, |node| ranks[node]);
        let endless = numbers.iter().position(|&number| chain.is_endless(number as usize));
        // A player who chooses to roll for ever only keeps the game from ending.
        if let Some(found) = endless.filter(|_| !roller.met_choice) {
            let state = &mut roller.before;
            tables.load(found as u32, state);
            let cell = state.positions()[state.current_seat().unwrap_or(0)];
            return Err(AnalysisError::EndlessTurn { cell });
        }
        let solution = Solution::new((chain, numbers), seats, &mut limits.budget())?;
        Ok(Self { tables, solution, has_choice: roller.met_choice })
    }

    pub(crate) fn covers(&self, state: &State<R>) -> bool {
        self.tables.find(state).is_some()
    }

    /// The number and the mover of a state that it covers.
    pub(crate) fn locate(&self, state: &State<R>) -> (usize, usize) {
        let found = self.tables.find(state).map(|number| number as usize);
        found.zip(state.current_seat()).expect("the chain covers the state")
    }

    pub(crate) fn odds(&self, state: &State<R>) -> Odds {
        let (number, mover) = self.locate(state);
        self.solution.odds(number, mover)
    }

    pub(crate) fn lengths(&self, state: &State<R>, limits: Limits) -> Result<Distribution> {
        self.solution.lengths(self.locate(state).0, limits)
    }
}

/// Refuses at once a joint chain that would only be found too large after much work. It will have
/// about so many `copies` of each way of setting out pawns like the one `alone`.
pub(crate) fn foresee_joint_chain<R: Rules>(
    alone: &PawnChain<R>,
    state: &State<R>,
    copies: f64,
    limits: Limits,
) -> Result<()> {
    let (limit, goal) = (limits.states(), alone.goal);
    let playing = state.positions().iter().filter(|&&cell| cell != goal).count();
    // What the table remembers is counted once, with the mover.
    let between_turns = alone.nodes().filter(|(_, node)| node.streak == R::Streak::default());
    let waiting = between_turns.filter(|(_, node)| node.shared == Default::default()).count();
    let rivals = (1..playing).map(|taken| waiting.saturating_sub(taken).max(1) as f64);
    let tables = copies * rivals.product::<f64>();
    let states = alone.chain.goal() as f64 * tables;
    if state.positions().len() > MAX_SEATS || states > 1.5 * f64::from(limit) {
        return Err(AnalysisError::TooManyStates { limit });
    }
    limits.budget().foresee(alone.chain.edge_count() as f64 * tables * 70.0)
}
