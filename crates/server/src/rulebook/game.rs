//! A game of any rules.

use std::sync::{Arc, OnceLock};

use ladders_analysis::internal::can_stall;
use ladders_analysis::{Bot, Stalemate, Strategy};
use ladders_dice::Dice;
use ladders_engine::internal::{Players, split_inputs};
use ladders_engine::{Game, GameError, Input, ReplayError, TurnResult};
use ladders_files::{Record, RecordError};
use ladders_rules::internal::{Explore, Telling};
use ladders_rules::{Question, QuestionKind, Rules, StepError, Variant};

use super::inputs::Supply;
use crate::limits;

/// A [`Game`] of any rules.
pub(crate) trait AnyGame: Send {
    /// How far the roll would get with this `answer`, if any, and the `dice`, which also settle
    /// chance. Nothing changes until that is stored, and then given or replayed.
    fn preview(&self, answer: Option<usize>, dice: &mut dyn Dice) -> Result<Progress, GameError>;

    /// Whether nobody could finish any more after `event`, or else as the game stands.
    fn is_stuck_after(&self, event: Option<&TurnResult>) -> Stuck;

    fn give(&mut self, input: Input) -> Result<Option<TurnResult>, GameError>;

    fn replay(&mut self, event: &TurnResult) -> Result<(), ReplayError>;

    fn history(&self) -> &[TurnResult];

    /// The roll with this `number`, in words.
    fn sentence(&self, number: u64) -> Option<String>;

    /// What the roll that is under way has had so far.
    fn open_inputs(&self) -> &[Input];

    fn question(&self) -> Option<Question>;

    /// The work of finding the best strategy, unless that has been done.
    fn unsolved_strategy(&self) -> Option<Solve>;

    /// What a bot answers to the `question` that waits, with a random `word` for what is left to
    /// chance. Until the strategy is solved, it chooses the first option.
    fn bot_answer(&self, question: &Question, word: u64) -> usize;

    /// The cell of each seat.
    fn positions(&self) -> &[u32];

    /// How many turns each seat has still to lose.
    fn owed_turns(&self) -> &[u8];

    /// The name and value of each counter of a seat, or else of the table.
    fn counters(&self, seat: Option<usize>) -> Vec<(&str, u8)>;

    fn current_seat(&self) -> Option<usize>;

    fn ranking(&self) -> Vec<&str>;

    fn record(&self) -> Result<Record, RecordError>;
}

/// It may take seconds.
pub(crate) type Solve = Box<dyn FnOnce() + Send>;

pub(crate) enum Progress {
    Complete(TurnResult),
    /// After these new inputs, which may be none, a person must answer.
    Open(Vec<Input>),
}

pub(crate) enum Stuck {
    Known(bool),
    /// It may take some milliseconds, so it is not for a thread that serves requests.
    Search(Box<dyn FnOnce() -> bool + Send>),
}

pub(super) struct Seated<R: Rules> {
    game: Game<R>,
    players: Players,
    /// Each is made when it is first needed, which for a game that is only looked at is never.
    /// A game that cannot get stuck keeps no stalemate.
    stalemate: Arc<OnceLock<Option<Stalemate<R>>>>,
    bot: Arc<OnceLock<Bot<R>>>,
}

impl<R: Rules> Seated<R> {
    pub(super) fn new(variant: &Variant<R>, names: &[&str]) -> Result<Self, GameError> {
        let (game, players) = (Game::new(variant.clone(), names)?, Players::new(names)?);
        Ok(Self { game, players, stalemate: Arc::default(), bot: Arc::default() })
    }
}

impl<R: Rules> AnyGame for Seated<R> {
    fn preview(&self, answer: Option<usize>, dice: &mut dyn Dice) -> Result<Progress, GameError> {
        let (mut state, mut supply) =
            (self.game.state().clone(), Supply::new(self.open_inputs(), answer, dice));
        match self.game.variant().step_from(&mut state, &mut supply, Telling::Notes) {
            Ok(transition) => {
                let number = self.history().len() as u64 + 1;
                Ok(Progress::Complete(self.players.event(
                    number,
                    &transition,
                    state.current_seat(),
                )))
            }
            Err(StepError::Needs(_)) => Ok(Progress::Open(supply.into_new_inputs()?)),
            Err(error) => Err(error.into()),
        }
    }

    fn is_stuck_after(&self, event: Option<&TurnResult>) -> Stuck {
        if matches!(self.stalemate.get(), Some(None)) {
            return Stuck::Known(false);
        }
        let (variant, mut state) = (self.game.variant(), self.game.state().clone());
        if let Some(event) = event
            && variant
                .step_with(&mut state, Some(event.roll()), &Vec::from_iter(event.answers()))
                .is_err()
        {
            return Stuck::Known(false);
        }
        // For pawns that cannot meet it is a look-up, and otherwise a search.
        if let Some(Some(known)) = self.stalemate.get().filter(|_| variant.rules().is_independent())
        {
            return Stuck::Known(known.is_reached(&state));
        }
        let (variant, stalemate) = (variant.clone(), Arc::clone(&self.stalemate));
        Stuck::Search(Box::new(move || {
            let explore = || Some(Stalemate::new(&variant, limits::stalemate())).filter(can_stall);
            stalemate.get_or_init(explore).as_ref().is_some_and(|known| known.is_reached(&state))
        }))
    }

    fn give(&mut self, input: Input) -> Result<Option<TurnResult>, GameError> {
        self.game.give(input)
    }

    fn replay(&mut self, event: &TurnResult) -> Result<(), ReplayError> {
        self.game.replay([event])
    }

    fn history(&self) -> &[TurnResult] {
        self.game.history()
    }

    fn sentence(&self, number: u64) -> Option<String> {
        self.game.narrate(number)
    }

    fn open_inputs(&self) -> &[Input] {
        self.game.open_inputs()
    }

    fn question(&self) -> Option<Question> {
        self.game.question()
    }

    fn unsolved_strategy(&self) -> Option<Solve> {
        if self.bot.get().is_some() {
            return None;
        }
        let (variant, players, bot) =
            (self.game.variant().clone(), self.positions().len(), Arc::clone(&self.bot));
        Some(Box::new(move || {
            bot.get_or_init(|| Bot::new(&variant, players, Strategy::Best, limits::analysis()));
        }))
    }

    fn bot_answer(&self, question: &Question, word: u64) -> usize {
        match self.bot.get() {
            Some(bot) => {
                bot.answer(self.game.state(), question, &split_inputs(self.open_inputs()).1, word)
            }
            None if question.kind() == QuestionKind::Choose => 0,
            None => question.draw(word),
        }
    }

    fn positions(&self) -> &[u32] {
        self.game.state().positions()
    }

    fn owed_turns(&self) -> &[u8] {
        self.game.state().owed_turns()
    }

    fn counters(&self, seat: Option<usize>) -> Vec<(&str, u8)> {
        let (variant, state) = (self.game.variant(), self.game.state());
        seat.map_or_else(|| variant.shared_counters(state), |seat| variant.counters(state, seat))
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
