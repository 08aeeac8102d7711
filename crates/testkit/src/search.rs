use ladders_dice::{DiceError, Roll, ScriptedDice};
use ladders_engine::internal::Players;
use ladders_engine::{GameError, TurnResult};
use ladders_rules::internal::Explore;
use ladders_rules::{Rules, State, StepError, Variant};
use thiserror::Error;

use crate::explore::{Bounds, Stop, Visit, explore};
use crate::table::names;

/// Finds shortest scripts for a variant, between the players of [`play`](crate::play). The same
/// question always gets the same script.
///
/// ```
/// # use {ladders_board::Board, ladders_rules::*, ladders_testkit::Search};
/// let stay = Variant::new(Board::classic());
/// let snake = Search::new(&stay).reach(|turn| turn.reason() == Reason::Snake)?;
/// assert_eq!(snake.to_string(), "4,1,2");
///
/// let bump = stay.clone().with_rules(RuleSet::new().with_interaction(Collision::Bump))?;
/// assert_eq!(Search::new(&stay).differ(&bump)?.to_string(), "1,1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Search<R: Rules> {
    variant: Variant<R>,
    players: usize,
    bounds: Bounds,
}

/// Why a [`Search`] has no script.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum SearchError {
    /// Every reachable state was tried.
    #[error("no script of any length does that")]
    Never,
    /// Every script of up to `rolls` rolls was tried, and then the search met one of its bounds.
    #[error("no script of up to {rolls} rolls does that")]
    NotWithin { rolls: usize },
    /// The last roll of `script` made a policy fail, for this `cause`.
    #[error("on the script {script}: {cause}")]
    Policy { script: ScriptedDice, cause: StepError },
    /// The number of players is refused.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The dice can fall in too many ways.
    #[error(transparent)]
    Dice(#[from] DiceError),
}

impl<R: Rules> Search<R> {
    /// A search with two players, for scripts of up to 100 rolls, over at most 200,000 states.
    pub fn new(variant: &Variant<R>) -> Self {
        Self {
            variant: variant.clone(),
            players: 2,
            bounds: Bounds { rolls: 100, states: 200_000 },
        }
    }

    /// Sets the number of players.
    pub fn with_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Sets the length of the longest script to try.
    pub fn with_max_rolls(mut self, rolls: usize) -> Self {
        self.bounds.rolls = rolls;
        self
    }

    /// Sets the most states to hold in memory.
    pub fn with_max_states(mut self, states: u32) -> Self {
        self.bounds.states = states;
        self
    }

    /// The shortest script whose last event is `wanted`.
    ///
    /// A state is visited once, by its shortest script, so `wanted` should not ask for an event's
    /// number. Under built-in rules one roll stands for all with its total that are, or are not,
    /// doubles like it, unless the dice can fall in at most 216 ways.
    pub fn reach(
        &self,
        mut wanted: impl FnMut(&TurnResult) -> bool,
    ) -> Result<ScriptedDice, SearchError> {
        let players = Players::new(names(self.players))?;
        let rolls = self.rolls(true)?;
        let stop =
            explore(&self.start(&self.variant)?, &rolls, self.bounds, |state, roll, number| {
                let transition = self.variant.step(state, roll)?;
                let turn = players.event(number as u64, &transition, state.current_seat());
                Ok(visit(wanted(&turn), state))
            });
        script_from(stop)
    }

    /// The shortest script whose last roll gives another event under `other`. Both variants play
    /// the rolls of this one's dice.
    pub fn differ<S: Rules>(&self, other: &Variant<S>) -> Result<ScriptedDice, SearchError> {
        let rolls = self.rolls(other.detail() <= self.variant.detail())?;
        let start = (self.start(&self.variant)?, self.start(other)?);
        let stop = explore(&start, &rolls, self.bounds, |(ours, theirs), roll, _| {
            let differs = self.variant.step(ours, roll)? != other.step(theirs, roll)?
                || ours.current_seat() != theirs.current_seat();
            Ok(visit(differs, ours))
        });
        script_from(stop)
    }

    fn start<S: Rules>(&self, variant: &Variant<S>) -> Result<State<S>, GameError> {
        Ok(variant.start(self.players)?)
    }

    fn rolls(&self, may_merge: bool) -> Result<Vec<Roll>, DiceError> {
        const FEW_OUTCOMES: usize = 216;
        let outcomes = match self.variant.dice().outcomes() {
            Ok(outcomes) if outcomes.len() <= FEW_OUTCOMES => outcomes,
            _ if may_merge => self.variant.distinct_rolls()?,
            outcomes => outcomes?,
        };
        Ok(outcomes.into_iter().map(|(roll, _)| roll).collect())
    }
}

fn visit<R: Rules>(is_found: bool, state: &State<R>) -> Visit {
    match state.current_seat() {
        _ if is_found => Visit::Found,
        Some(_) => Visit::Onward,
        None => Visit::DeadEnd,
    }
}

fn script_from(stop: Stop) -> Result<ScriptedDice, SearchError> {
    match stop {
        Stop::Found(script) => Ok(script),
        Stop::Exhausted => Err(SearchError::Never),
        Stop::Bounded(rolls) => Err(SearchError::NotWithin { rolls }),
        Stop::Failed(script, cause) => Err(SearchError::Policy { script, cause }),
    }
}
