//! The seats that the computer has, and how it answers.

use std::cell::OnceCell;

use anyhow::{Result, bail};
use ladders_analysis::{Bot, Limits, Strategy};
use ladders_dice::SeededRng;
use ladders_engine::Game;
use ladders_engine::internal::split_inputs;
use ladders_rules::{Question, QuestionKind, RuleSet};
use rand_core::Rng;

use crate::{interrupt, progress};

pub struct Bots {
    /// For each seat, whether a bot has it.
    pub seats: Vec<bool>,
    pub strategy: Strategy,
    seed: u64,
    /// Solved at the first choice that the computer has to make.
    bot: OnceCell<Bot<RuleSet>>,
}

impl Bots {
    pub fn new(game: &Game, names: &[String], strategy: Strategy, seed: u64) -> Result<Self> {
        if let Some(stranger) = names.iter().find(|name| game.position(name).is_none()) {
            let players = Vec::from_iter(game.players()).join(", ");
            bail!("--bots: no player is named {stranger:?}; the players are {players}");
        }
        let seats = game.players().map(|name| names.iter().any(|bot| bot.trim() == name)).collect();
        Ok(Self { seats, strategy, seed, bot: OnceCell::new() })
    }

    /// Whether a choice was made by the first option, because the game is too large to solve.
    pub fn fell_back(&self) -> bool {
        self.strategy != Strategy::First
            && self.bot.get().is_some_and(|bot| bot.strategy() == Strategy::First)
    }

    pub fn answer<D>(&self, game: &Game<RuleSet, D>, question: &Question) -> usize {
        if question.kind() != QuestionKind::Choose {
            return question.draw(self.luck(game));
        }
        let (players, (_, answers)) = (game.players().len(), split_inputs(game.open_inputs()));
        let solve = || Bot::new(game.variant(), players, self.strategy, Limits::default());
        let bot = self.bot.get_or_init(|| interrupt::allowed(|| progress::watching(solve)));
        bot.answer(game.state(), question, &answers, self.luck(game))
    }

    /// A random word for the input that `game` needs next. It follows from the seed and the place
    /// in the game alone, so neither an undo nor a resume changes it.
    pub fn luck<D>(&self, game: &Game<RuleSet, D>) -> u64 {
        let place = (game.history().len() as u64 + 1) << 16 | game.open_inputs().len() as u64;
        SeededRng::new(SeededRng::new(self.seed).next_u64() ^ place).next_u64()
    }
}
