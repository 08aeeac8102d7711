//! The odds of a whole table of players.

mod in_roll;
mod joint;
mod method;
mod odds;
mod race;
mod remainder;
mod sampled;
mod solution;
mod sweeps;
mod tables;

use std::fmt;

pub(crate) use joint::{Joint, foresee_joint_chain};
use ladders_rules::{RuleSet, Rules, State, StepError, Variant};
use method::{Method, Solved};
pub use odds::{Odds, Sample};
pub(crate) use solution::Solution;
pub(crate) use tables::{Tables, shift_of};

use crate::best::Duel;
use crate::error::Result;
use crate::{Advice, Distribution, Limits, Strategy};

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
    strategy: Strategy,
    solved: Option<Solved<R>>,
}

impl<R: Rules> LiveOdds<R> {
    /// Does no work until it is asked. Players who have a choice play [best](Strategy::Best).
    pub fn new(variant: &Variant<R>, limits: Limits) -> Self {
        Self { variant: variant.clone(), limits, strategy: Strategy::Best, solved: None }
    }

    /// Sets how the players choose.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, solved: None, ..self }
    }

    /// The odds from `state`: exact within the limits, and otherwise simulated.
    ///
    /// # Errors
    ///
    /// If the game is over, if a policy fails or lets a turn go on for ever, or if even a
    /// simulation would pass the limits.
    pub fn at(&mut self, state: &State<R>) -> Result<Odds> {
        self.sampling_within(state, self.limits)
    }

    fn sampling_within(&mut self, state: &State<R>, sampling: Limits) -> Result<Odds> {
        let playing = self.playing(state)?;
        let (variant, solved) = self.solve(state)?;
        let exact = match &solved.method {
            Method::Race(race) => Some(race.odds(state, &playing)),
            Method::Joint(joint) => Some(Ok(joint.odds(state))),
            Method::Duel(duel) => Some(Ok(duel.odds(state))),
            Method::Simulation { .. } => None,
        };
        let odds = match exact {
            Some(Err(error)) if error.is_limit() => None,
            exact => exact.transpose()?,
        };
        let odds = match odds {
            Some(odds) => odds,
            None => {
                solved.method = Method::Simulation { seats: state.positions().len() };
                sampled::odds(variant, state, &playing, solved.guide.strategy(), sampling)?
            }
        };
        Ok(Odds { strategy: self.followed(state).or(odds.strategy), ..odds })
    }

    /// For each turn from `state`, the chance that the next finish comes on it. The turns are those
    /// of all seats, the current one and skipped ones included. Past the limits it is simulated.
    ///
    /// # Errors
    ///
    /// As [`at`](Self::at).
    pub fn distribution(&mut self, state: &State<R>) -> Result<Distribution> {
        let (playing, limits) = (self.playing(state)?, self.limits);
        let (variant, solved) = self.solve(state)?;
        let exact = match &solved.method {
            Method::Race(race) => race.lengths(state, &playing),
            Method::Joint(joint) => joint.lengths(state, limits),
            // A simulation would not follow the same strategy.
            Method::Duel(duel) => return duel.lengths(state, limits),
            Method::Simulation { .. } => Err(limits.budget().exceeded()),
        };
        match exact {
            Err(error) if error.is_limit() => {
                sampled::lengths(variant, state, &playing, solved.guide.strategy(), limits)
            }
            exact => exact,
        }
    }

    /// What skill is worth: each seat's chance of winning if the player who is to roll plays best,
    /// and the rival at random. `None` unless two players have choices, and their best play has
    /// been solved.
    ///
    /// # Errors
    ///
    /// As [`at`](Self::at), but nothing is simulated.
    pub fn against_random(&mut self, state: &State<R>) -> Result<Option<Vec<f64>>> {
        let limits = self.limits;
        self.duel(state)?.map(|duel| duel.against_random(state, limits)).transpose()
    }

    /// The best option of each choice that two players can meet from `state`, seeing both pawns.
    /// `None` unless two players have choices, and their best play has been solved.
    ///
    /// # Errors
    ///
    /// As [`at`](Self::at), or if there are too many choices to list within the limits.
    pub fn advice(&mut self, state: &State<R>) -> Result<Option<Advice<R>>> {
        self.advice_within(state, self.limits)
    }

    pub(crate) fn advice_within(
        &mut self,
        state: &State<R>,
        listing: Limits,
    ) -> Result<Option<Advice<R>>> {
        let variant = self.variant.clone();
        self.duel(state)?.map(|duel| Advice::of_duel(&variant, duel, listing)).transpose()
    }

    fn duel(&mut self, state: &State<R>) -> Result<Option<&Duel<R>>> {
        self.playing(state)?;
        Ok(match &self.solve(state)?.1.method {
            Method::Duel(duel) => Some(duel),
            _ => None,
        })
    }

    /// The seats that have not finished, in the order of their turns.
    fn playing(&self, state: &State<R>) -> Result<Vec<usize>> {
        let mover = state.current_seat().ok_or(StepError::GameOver)?;
        let (cells, goal) = (state.positions(), self.variant.board().goal());
        if cells[mover] == goal {
            return Err(StepError::ForeignState { cell: goal }.into());
        }
        Ok((mover..cells.len()).chain(0..mover).filter(|&seat| cells[seat] != goal).collect())
    }

    /// A solution that covers `state`: the last one, if that does.
    fn solve(&mut self, state: &State<R>) -> Result<(&Variant<R>, &mut Solved<R>)> {
        let solved = match self.solved.take() {
            Some(solved) if solved.covers(state) => solved,
            earlier => {
                // A duel that was too much work is not tried again.
                let gave_up = earlier.is_some_and(|earlier| earlier.gave_up_duel);
                Solved::new(&self.variant, state, self.strategy, gave_up, self.limits)?
            }
        };
        Ok((&self.variant, self.solved.insert(solved)))
    }

    /// The strategy behind the last solution, if the players have any choice.
    fn followed(&self, state: &State<R>) -> Option<Strategy> {
        let solved = self.solved.as_ref().filter(|solved| solved.has_choice)?;
        Some(match (&solved.method, solved.guide.strategy()) {
            (Method::Duel(_), _) => Strategy::Best,
            (_, Strategy::Solo) if state.positions().len() == 1 => self.strategy,
            (_, strategy) => strategy,
        })
    }
}

impl<R: Rules> fmt::Debug for LiveOdds<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LiveOdds").field("limits", &self.limits).finish_non_exhaustive()
    }
}
