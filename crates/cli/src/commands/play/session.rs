//! A game with its bots, its record and its bounds.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use ladders_analysis::{Limits, Stalemate, Strategy};
use ladders_dice::RandomDice;
use ladders_engine::{Game, GameError, Input, TurnResult};
use ladders_files::{GameFile, Record};
use ladders_rules::{Question, QuestionKind, RuleSet};

use super::bots::Bots;
use super::saving::Saving;
use crate::figures::counted;
use crate::interrupt;

const ROLLS_PER_LOOK: usize = 256;
const TIME_BETWEEN_SAVES: Duration = Duration::from_millis(250);

pub struct Session {
    pub game: Game<RuleSet, RandomDice>,
    record: Record,
    pub bots: Bots,
    saving: Saving,
    /// Worked out when first asked for: a list of rolls never asks.
    stalemate: OnceCell<Stalemate>,
    rolls: usize,
    max_rolls: usize,
}

/// Why a game that is not over goes no further.
enum Stop {
    Stalemate,
    RollLimit(usize),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stalemate => f.write_str("stopped, as nobody can finish any more"),
            Self::RollLimit(rolls) => {
                write!(
                    f,
                    "stopped at the limit of {}; --max-rolls raises it",
                    counted(rolls, "roll")
                )
            }
        }
    }
}

impl Session {
    /// `game` is the replay of `record`.
    pub fn new(
        record: Record,
        game: Game<RuleSet, RandomDice>,
        bots: Bots,
        saving: Saving,
        max_rolls: usize,
    ) -> Self {
        Self { game, record, bots, saving, stalemate: OnceCell::new(), rolls: 0, max_rolls }
    }

    pub fn file(&self) -> &GameFile {
        self.record.game_file()
    }

    /// The question that waits for the player, and not for chance.
    pub fn question(&self) -> Option<Question> {
        self.game.question().filter(|question| question.kind() != QuestionKind::Chance)
    }

    /// Takes a person's `input`, or else throws the game's dice, and lets chance have its say.
    pub fn give(&mut self, input: Option<Input>) -> Result<(), GameError> {
        // The game would settle chance and throw in one go, leaving no room for real dice.
        while let (Some(Input::Roll(_)), Some(chance)) = (input, self.game.question())
            && chance.kind() == QuestionKind::Chance
        {
            self.game.give(Input::Answer(chance.draw(self.bots.luck(&self.game))))?;
        }
        let mut turn = match input {
            Some(input) => self.game.give(input)?,
            None => self.game.advance()?,
        };
        if turn.is_none() && self.game.question().is_some_and(|next| next.roll().is_some()) {
            turn = self.game.advance()?;
        }
        self.rolls += usize::from(turn.is_some());
        Ok(())
    }

    /// Plays the next roll, or the rest of an open one, as a bot does.
    pub fn roll(&mut self) -> Result<(), GameError> {
        let mut turn = self.game.advance()?;
        while turn.is_none()
            && let Some(question) = self.question()
        {
            turn = self.game.answer(self.bots.answer(&self.game, &question))?;
        }
        self.rolls += 1;
        Ok(())
    }

    /// Rolls for everyone, for as long as the game goes on, and saves.
    pub fn play_out(&mut self) -> Result<()> {
        self.roll_while(|session| !session.game.is_over())
    }

    /// Rolls for as long as the game goes on and `is_wanted`, and saves, even if interrupted.
    pub fn roll_while(&mut self, is_wanted: impl Fn(&Self) -> bool) -> Result<()> {
        let mut saved = Instant::now();
        interrupt::deferred(|| {
            while is_wanted(self) && self.goes_on() && !interrupt::is_pending() {
                self.roll_a_while(&is_wanted)?;
                if saved.elapsed() > TIME_BETWEEN_SAVES && !self.saving.would_replace() {
                    self.saving.save(&self.record, &self.game)?;
                    saved = Instant::now();
                }
            }
            self.saving.save(&self.record, &self.game)
        })
    }

    /// Looking for a stalemate costs far more than a roll. As one lasts for ever, it is enough to
    /// look now and then, and go back to where it began.
    fn roll_a_while(&mut self, is_wanted: impl Fn(&Self) -> bool) -> Result<()> {
        let before = self.rolls;
        while is_wanted(self) && self.rolls < self.max_rolls.min(before + ROLLS_PER_LOOK) {
            self.roll()?;
        }
        if self.is_stalemate() {
            while self.rolls > before && self.is_stalemate() {
                self.game.undo()?;
                self.rolls -= 1;
            }
            self.roll()?;
        }
        Ok(())
    }

    /// Takes back the roll that is open, or else the last that was not a bot's and all after it.
    /// Returns that roll, if it was complete.
    pub fn undo(&mut self) -> Result<Option<TurnResult>, GameError> {
        if !self.game.open_inputs().is_empty() {
            return self.game.retract().map(|()| None);
        }
        let bots: HashSet<&str> = self.bots().collect();
        let last = self.game.history().iter().rposition(|turn| !bots.contains(turn.player()));
        let last = last.ok_or(GameError::NothingToUndo)?;
        while self.game.history().len() > last + 1 {
            self.game.undo()?;
        }
        self.game.undo().map(Some)
    }

    pub fn is_bots_turn(&self) -> bool {
        self.game.state().current_seat().is_some_and(|seat| self.bots.seats[seat])
    }

    pub fn goes_on(&self) -> bool {
        !self.game.is_over() && self.stop().is_none()
    }

    /// What there is to say of a game that has been left.
    pub fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let fell_back =
            "the game is too large to solve, so the computer took the first option of each choice";
        let fell_back = self.bots.fell_back().then(|| fell_back.to_owned());
        fell_back.into_iter().chain(self.stop().map(|stop| stop.to_string()))
    }

    fn stop(&self) -> Option<Stop> {
        if self.game.is_over() {
            return None;
        }
        if self.is_stalemate() {
            return Some(Stop::Stalemate);
        }
        (self.rolls >= self.max_rolls).then_some(Stop::RollLimit(self.max_rolls))
    }

    fn is_stalemate(&self) -> bool {
        let find = || Stalemate::new(self.game.variant(), Limits::default());
        self.stalemate.get_or_init(|| interrupt::allowed(find)).is_reached(self.game.state())
    }

    pub fn save(&mut self) -> Result<()> {
        interrupt::deferred(|| self.saving.save(&self.record, &self.game))
    }

    /// Whether the next save takes the place of another file.
    pub fn would_replace(&self) -> bool {
        self.saving.would_replace()
    }

    /// The command that goes on with this game, if it is being saved.
    pub fn resume_command(&self) -> Option<String> {
        let path = self.saving.path()?.to_string_lossy();
        let mut command = format!("ladders play --resume {}", shell_word(&path));
        if self.bots.seats.contains(&true) {
            command += &format!(" --bots {}", shell_word(&Vec::from_iter(self.bots()).join(",")));
        }
        if self.bots.strategy != Strategy::default() {
            command += &format!(" --strategy {}", self.bots.strategy);
        }
        Some(command)
    }

    fn bots(&self) -> impl Iterator<Item = &str> {
        self.game
            .players()
            .zip(&self.bots.seats)
            .filter_map(|(name, &is_bot)| is_bot.then_some(name))
    }
}

fn shell_word(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || "_-.,/:".contains(c)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
