//! Each player's chance to win, as the game goes.

use ladders_analysis::{AnalysisError, Limits, LiveOdds};
use ladders_engine::Game;
use ladders_rules::{RuleSet, Variant};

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
            *note = format!("{:>6} {aim}", percent(chance, odds.sample().is_some()));
        }
        Ok(notes)
    }
}

/// Rounding never makes the possible look impossible, or the likely certain.
fn percent(chance: f64, is_estimate: bool) -> String {
    const NOISE: f64 = 1e-12;
    match 100.0 * chance {
        percent if is_estimate => format!("~{percent:.0}%"),
        percent if percent > 0.0 && percent < 0.1 => "<0.1%".to_owned(),
        percent if percent > 99.9 && chance < 1.0 - NOISE => ">99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn only_certainty_is_shown_as_certain() {
        let shown = [0.0, 1e-9, 0.5079, 0.99999, 1.0].map(|chance| percent(chance, false));
        assert_eq!(shown, ["0.0%", "<0.1%", "50.8%", ">99.9%", "100.0%"]);
        assert_eq!(percent(0.5079, true), "~51%");
    }
}
