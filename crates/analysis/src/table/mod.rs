//! The odds of a whole table of players.

mod joint;
mod odds;
mod race;
mod remainder;
mod sampled;
mod sweeps;

use std::fmt;

use joint::Joint;
use ladders_rules::{RuleSet, Rules, State, StepError, Variant};
pub use odds::{Odds, Sample};
use race::Race;

use crate::Limits;
use crate::chain::{Node, PawnChain, Rows};
use crate::error::{AnalysisError, Result};
use crate::solve::Solver;

/// The [`Odds`] from any state of a running game: in mid-streak, with turns owed, or with seats
/// that have finished. It keeps what it has solved, so ask the same one after every roll.
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_rules::Variant};
/// let variant = Variant::new(Board::classic());
/// let mut live = LiveOdds::new(&variant, Limits::default());
/// let mut state = variant.start(2)?;
/// let before = live.at(&state)?.win()[0];
/// variant.step(&mut state, "1".parse()?)?; // up the ladder to 38
/// assert!(live.at(&state)?.win()[0] > before);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LiveOdds<R: Rules = RuleSet> {
    variant: Variant<R>,
    limits: Limits,
    race: Option<Race<R>>,
    joint: Option<Joint<R>>,
    /// The number of seats at which exact odds passed the limits, which are not tried again.
    simulated_seats: Option<usize>,
}

impl<R: Rules> LiveOdds<R> {
    /// Does no work until it is asked.
    pub fn new(variant: &Variant<R>, limits: Limits) -> Self {
        Self { variant: variant.clone(), limits, race: None, joint: None, simulated_seats: None }
    }

    /// The odds from `state`: exact within the limits, and otherwise simulated. A game that is
    /// over has none.
    pub fn at(&mut self, state: &State<R>) -> Result<Odds> {
        let mover = state.current_seat().ok_or(StepError::GameOver)?;
        let (cells, goal) = (state.positions(), self.variant.board().size());
        let in_turn_order = (mover..cells.len()).chain(0..mover);
        let playing: Vec<usize> = in_turn_order.filter(|&seat| cells[seat] != goal).collect();
        if playing.first() != Some(&mover) {
            return Err(StepError::ForeignState { cell: goal }.into());
        }
        if self.simulated_seats != Some(cells.len()) {
            match self.exact(state, &playing) {
                Err(error) if error.is_limit() => self.simulated_seats = Some(cells.len()),
                outcome => return outcome,
            }
        }
        sampled::odds(&self.variant, state, &playing, self.limits)
    }

    fn exact(&mut self, state: &State<R>, playing: &[usize]) -> Result<Odds> {
        const COVERED: &str = "a chain holds the state that it was explored from";
        if self.variant.rules().is_independent() || state.positions().len() == 1 {
            if let Some(odds) = self.race.as_ref().and_then(|race| race.odds(state, playing)) {
                return odds;
            }
            let pawn = self.lone_pawns(state, playing)?.refusing_endless_turns()?;
            let race = Race { solver: Solver::new(&pawn.chain, self.limits), pawn };
            return self.race.insert(race).odds(state, playing).expect(COVERED);
        }
        if let Some(odds) = self.joint.as_ref().and_then(|joint| joint.odds(state)) {
            return Ok(odds);
        }
        self.foresee_joint_chain(state, playing)?;
        let joint = Joint::solve(&self.variant, state, playing[0], self.limits)?;
        Ok(self.joint.insert(joint).odds(state).expect(COVERED))
    }

    fn lone_pawns(&self, state: &State<R>, playing: &[usize]) -> Result<PawnChain<R>> {
        let roots = playing.iter().map(|&seat| Node::of(state, seat));
        PawnChain::explore(&self.variant, roots, self.limits)
    }

    /// Refuses at once a joint chain that would only be found too large after much work.
    fn foresee_joint_chain(&self, state: &State<R>, playing: &[usize]) -> Result<()> {
        let limit = self.limits.states();
        let alone = self.lone_pawns(state, playing)?;
        let between_turns = alone.nodes().filter(|(_, node)| node.streak == R::Streak::default());
        let waiting = between_turns.count();
        let rivals = (1..playing.len()).map(|taken| waiting.saturating_sub(taken).max(1) as f64);
        let states = alone.chain.goal() as f64 * rivals.product::<f64>();
        if state.positions().len() > Rows::MAX_SEATS || states > 1.5 * f64::from(limit) {
            return Err(AnalysisError::TooManyStates { limit });
        }
        self.limits.budget().foresee(states * alone.rolls.len() as f64 * 70.0)
    }
}

impl<R: Rules> fmt::Debug for LiveOdds<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveOdds").field("limits", &self.limits).finish_non_exhaustive()
    }
}
