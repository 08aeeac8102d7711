//! Each player's chance to win, as the game goes.

use ladders_analysis::{AnalysisError, Limits, LiveOdds};
use ladders_engine::Game;
use ladders_rules::{RuleSet, Variant};

use crate::figures::percent;
use crate::game_report::places;

/// A small part of what `analyze` may spend, since somebody is waiting after every roll.
const WORK_PER_ROLL: u64 = 200_000_000;

pub struct Chances {
    /// `None` once they have failed, so that they do not hold up every roll.
    odds: Option<LiveOdds>,
}

impl Chances {
    pub fn new(variant: &Variant) -> Self {
        Self { odds: Some(LiveOdds::new(variant, Limits::default().with_work(WORK_PER_ROLL))) }
    }

    /// For each seat, its place or else its chance. It fails only once, and then leaves chances out.
    pub fn notes<D>(&mut self, game: &Game<RuleSet, D>) -> Result<Vec<String>, AnalysisError> {
        let mut notes = places(game);
        let Some(live) = self.odds.as_mut().filter(|_| !game.is_over()) else { return Ok(notes) };
        let odds = live.at(game.state()).inspect_err(|_| self.odds = None)?;
        let aim = match game.winner() {
            Some(_) => "to be next",
            None if notes.len() == 1 => "to finish",
            None => "to win",
        };
        for (note, &chance) in notes.iter_mut().zip(odds.win()).filter(|(note, _)| note.is_empty())
        {
            let chance = match odds.sample() {
                Some(_) => format!("~{:.0}%", 100.0 * chance),
                None => percent(chance, 1),
            };
            *note = format!("{chance:>6} {aim}");
        }
        Ok(notes)
    }
}
