//! The server's one generic part. It hides `R: Rules` behind trait objects, so that routes,
//! timers and the log are written, and compiled, once.

mod chances;
mod generate;
mod study;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use ladders_analysis::internal::{Report, Request};
use ladders_analysis::{AnalysisError, Stalemate};
use ladders_dice::Roll;
use ladders_engine::internal::Players;
use ladders_engine::{Game, GameError, ReplayError, TurnResult};
use ladders_files::{GameFile, Record, RecordError};
use ladders_rules::{RuleSet, Rules, RulesError, Variant};

pub(crate) use self::chances::{Chances, Follower};
pub(crate) use self::generate::Target;
use self::study::Study;
use crate::limits;
use crate::problem::Problem;

/// Turns the variant in a game file into the one that this server plays.
pub(crate) struct Rulebook(Box<MakeVariant>);

type MakeVariant = dyn Fn(&Variant) -> Result<Arc<dyn AnyVariant>, RulesError> + Send + Sync;

impl Rulebook {
    pub(crate) fn new<R: Rules>(rules: impl Fn(RuleSet) -> R + Send + Sync + 'static) -> Self {
        Self(Box::new(move |variant| {
            Ok(Arc::new(variant.clone().with_rules(rules(variant.rules().clone()))?))
        }))
    }

    pub(crate) fn variant(&self, file: &GameFile) -> Result<Arc<dyn AnyVariant>, Problem> {
        (self.0)(file.variant()).map_err(|error| Problem::invalid("invalid_game", error))
    }
}

/// A [`Variant`] of any rules.
pub(crate) trait AnyVariant: Study + Send + Sync {
    /// The name of the user's policy in each slot that has one.
    fn policies(&self) -> BTreeMap<String, String>;

    fn seat(&self, names: &[&str]) -> Result<Box<dyn AnyGame>, GameError>;

    /// It takes a while, so it is for the [`Workers`](crate::workers::Workers).
    fn analyze(&self, request: &Request) -> Result<Report, AnalysisError>;
}

impl<R: Rules> AnyVariant for Variant<R> {
    fn policies(&self) -> BTreeMap<String, String> {
        let policies = self.rules().custom_policies().into_iter();
        policies.map(|(slot, name)| (slot.to_owned(), name)).collect()
    }

    fn seat(&self, names: &[&str]) -> Result<Box<dyn AnyGame>, GameError> {
        let (game, players) = (Game::new(self.clone(), names)?, Players::new(names)?);
        Ok(Box::new(Seated { game, players, stalemate: Arc::default() }))
    }

    fn analyze(&self, request: &Request) -> Result<Report, AnalysisError> {
        Report::new(self, request)
    }
}

/// A [`Game`] of any rules.
pub(crate) trait AnyGame: Send {
    /// What `roll` would do. Nothing changes until the event is stored, and then replayed.
    fn preview(&self, roll: Roll) -> Result<TurnResult, GameError>;

    /// Whether nobody could finish any more after `roll`, or else as the game stands.
    fn is_stuck_after(&self, roll: Option<Roll>) -> Answer;

    fn replay(&mut self, event: &TurnResult) -> Result<(), ReplayError>;

    fn history(&self) -> &[TurnResult];

    /// The cell of each seat.
    fn positions(&self) -> &[u32];

    fn current_seat(&self) -> Option<usize>;

    fn ranking(&self) -> Vec<&str>;

    fn record(&self) -> Result<Record, RecordError>;
}

pub(crate) enum Answer {
    Ready(bool),
    /// It may take some milliseconds, so it is not for a thread that serves requests.
    Slow(Box<dyn FnOnce() -> bool + Send>),
}

struct Seated<R: Rules> {
    game: Game<R>,
    players: Players,
    /// Made when it is first needed, which for a game that is only looked at is never.
    stalemate: Arc<OnceLock<Stalemate<R>>>,
}

impl<R: Rules> AnyGame for Seated<R> {
    fn preview(&self, roll: Roll) -> Result<TurnResult, GameError> {
        let mut state = self.game.state().clone();
        let transition = self.game.variant().step(&mut state, roll)?;
        let number = self.history().len() as u64 + 1;
        Ok(self.players.event(number, &transition, state.current_seat()))
    }

    fn is_stuck_after(&self, roll: Option<Roll>) -> Answer {
        let (variant, mut state) = (self.game.variant(), self.game.state().clone());
        if roll.is_some_and(|roll| variant.step(&mut state, roll).is_err()) {
            return Answer::Ready(false);
        }
        // For pawns that cannot meet it is a look-up, and otherwise a search.
        if let Some(known) = self.stalemate.get().filter(|_| variant.rules().is_independent()) {
            return Answer::Ready(known.is_reached(&state));
        }
        let (variant, stalemate) = (variant.clone(), Arc::clone(&self.stalemate));
        Answer::Slow(Box::new(move || {
            stalemate
                .get_or_init(|| Stalemate::new(&variant, limits::stalemate()))
                .is_reached(&state)
        }))
    }

    fn replay(&mut self, event: &TurnResult) -> Result<(), ReplayError> {
        self.game.replay([event])
    }

    fn history(&self) -> &[TurnResult] {
        self.game.history()
    }

    fn positions(&self) -> &[u32] {
        self.game.state().positions()
    }

    fn current_seat(&self) -> Option<usize> {
        self.game.state().current_seat()
    }

    fn ranking(&self) -> Vec<&str> {
        self.game.ranking()
    }

    fn record(&self) -> Result<Record, RecordError> {
        Record::of(&self.game)
    }
}
