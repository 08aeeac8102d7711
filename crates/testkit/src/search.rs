use ladders_dice::{DiceError, DiceSpec, Roll, ScriptedDice};
use ladders_engine::internal::Players;
use ladders_engine::{GameError, TurnResult};
use ladders_rules::internal::{
    Asked, Decider, Explore, Fork, Inputs, RollTree, Telling, TreeError, share,
};
use ladders_rules::{Rules, State, StepError, Variant};
use thiserror::Error;

use crate::explore::{Bounds, Stop, explore, tree_for};
use crate::table::names;

/// Finds shortest scripts for a variant, between the players of [`play`](crate::play). The same
/// search always gets the same script. Where rules put questions it tries every answer, and the
/// script holds each in its place, counted from 1.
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
    ///
    /// # Errors
    ///
    /// If there is no such script within the bounds, or a policy fails on the way.
    pub fn reach(
        &self,
        mut wanted: impl FnMut(&TurnResult) -> bool,
    ) -> Result<ScriptedDice, SearchError> {
        let players = Players::new(names(self.players))?;
        let tree = tree_for(self.variant.dice(), self.variant.detail())?;
        let stop = explore(&self.start(&self.variant)?, tree, self.bounds, |state, leaf| {
            let transition = leaf.play(&self.variant, state, |_| {})?;
            let turn = players.event(leaf.length as u64, &transition, state.current_seat());
            let is_found = wanted(&turn);
            if !is_found && state.current_seat().is_some() {
                leaf.go_on_from(state);
            }
            Ok(is_found)
        });
        script_from(stop)
    }

    /// The shortest script whose last roll goes another way under `other`: it moves a pawn or
    /// passes the turn differently, throws other dice, or puts other questions. The words of notes
    /// and questions do not count. Both variants play the rolls of this one's dice.
    ///
    /// # Errors
    ///
    /// As [`reach`](Self::reach). [`SearchError::Never`] proves that the two play alike.
    pub fn differ<S: Rules>(&self, other: &Variant<S>) -> Result<ScriptedDice, SearchError> {
        let detail = self.variant.detail().max(other.detail());
        let tree = tree_for(self.variant.dice(), detail)?;
        let start = (self.start(&self.variant)?, self.start(other)?);
        let stop = explore(&start, tree, self.bounds, |both, leaf| {
            let (ours, theirs) = &mut *both;
            let played = leaf.tree.play(&self.variant, ours)?;
            let mut same_way = SameWay { tree: &leaf.tree, forks: leaf.tree.path() };
            let differs = match other.step_from(theirs, &mut same_way, Telling::Nothing) {
                Ok(transition) => played != transition,
                Err(StepError::Needs(_) | StepError::SpareAnswers { .. }) => true,
                Err(error) => return Err(error.into()),
            } || ours.current_seat() != theirs.current_seat();
            if !differs && ours.current_seat().is_some() {
                leaf.go_on_from(both);
            }
            Ok(differs)
        });
        script_from(stop)
    }

    fn start<S: Rules>(&self, variant: &Variant<S>) -> Result<State<S>, GameError> {
        Ok(variant.start(self.players)?)
    }
}

/// Gives a second variant the inputs of a leaf, for as long as it needs the very same ones.
struct SameWay<'a> {
    tree: &'a RollTree,
    forks: &'a [Fork],
}

impl Inputs for SameWay<'_> {
    fn roll(&mut self, other_dice: Option<&DiceSpec>) -> Option<Roll> {
        let fork = self.forks.split_off_first()?;
        let Decider::Dice(number) = fork.by else { return None };
        let (own, (dice, outcomes)) = (&self.tree.dice()[0].0, &self.tree.dice()[number]);
        (other_dice.unwrap_or(own) == dice).then(|| outcomes[fork.taken].0)
    }

    fn answer(&mut self, asked: &Asked<'_>) -> Option<usize> {
        let fork = self.forks.split_off_first()?;
        let chance = share(asked.weights().nth(fork.taken)?, asked.weights());
        let is_same = (fork.by, fork.branches) == (Decider::Question(asked.kind), asked.options);
        (is_same && (chance - fork.chance).abs() < 1e-12).then_some(fork.taken)
    }

    fn finish(&mut self) -> Result<(), StepError> {
        match self.forks.len() {
            0 => Ok(()),
            answers => Err(StepError::SpareAnswers { answers }),
        }
    }
}

fn script_from(stop: Stop) -> Result<ScriptedDice, SearchError> {
    match stop {
        Stop::Found(script) => Ok(script),
        Stop::Exhausted => Err(SearchError::Never),
        Stop::Bounded(rolls) => Err(SearchError::NotWithin { rolls }),
        Stop::Failed(script, TreeError::Step(cause)) => Err(SearchError::Policy { script, cause }),
        Stop::Failed(_, TreeError::Dice(error)) => Err(error.into()),
    }
}
