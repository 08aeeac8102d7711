//! Each player's chance to win, as the game goes.

use ladders_analysis::{AnalysisError, Limits, LiveOdds, Odds, Strategy};
use ladders_engine::Game;
use ladders_engine::internal::split_inputs;
use ladders_rules::{RuleSet, Variant};

use crate::figures::{percent, rounded};

/// A small part of what `analyze` may spend, since somebody is waiting after every roll.
const WORK_PER_ROLL: u64 = 200_000_000;
/// House rules make more states. An exact solution is found only once, so it may take longer.
const WORK_WITH_HOUSE_RULES: u64 = 1_500_000_000;

pub struct Chances {
    /// `None` once they have failed, so that they do not hold up every roll.
    odds: Option<LiveOdds>,
    /// What takes their place if they turn out to be simulated, and so slow at every roll.
    quicker: Option<LiveOdds>,
    /// The last chances, and the version of the game that they are for.
    last: Option<(u64, Vec<String>)>,
}

impl Chances {
    pub fn new(variant: &Variant, strategy: Strategy) -> Self {
        let within = |work| {
            Some(LiveOdds::new(variant, Limits::default().with_work(work)).with_strategy(strategy))
        };
        let (odds, quicker) = match variant.rules().written_rules().is_empty() {
            true => (within(WORK_PER_ROLL), None),
            false => (within(WORK_WITH_HOUSE_RULES), within(WORK_PER_ROLL)),
        };
        Self { odds, quicker, last: None }
    }

    /// The chance of each seat that is still playing. It fails only once, and then gives none.
    pub fn of_seats<D>(&mut self, game: &Game<RuleSet, D>) -> Result<Vec<String>, AnalysisError> {
        if let Some((_, chances)) = self.last.as_ref().filter(|last| last.0 == game.version()) {
            return Ok(chances.clone());
        }
        let Some(live) = self.odds.as_mut().filter(|_| !game.is_over()) else {
            return Ok(Vec::new());
        };
        let (roll, answers) = split_inputs(game.open_inputs());
        let odds = live.in_roll(game.state(), roll, &answers).inspect_err(|_| self.odds = None)?;
        if odds.sample().is_some() && self.quicker.is_some() {
            self.odds = self.quicker.take();
        }
        let told = |seat| format!("{:>6} {}", chance(&odds, seat), aim(game));
        let chances = (0..odds.win().len()).map(told).collect();
        Ok(self.last.insert((game.version(), chances)).1.clone())
    }

    /// What each option of the open question leads to, for the player who is asked.
    pub fn of_options<D>(&mut self, game: &Game<RuleSet, D>) -> Option<Vec<String>> {
        let (seat, (roll, answers)) =
            (game.state().current_seat()?, split_inputs(game.open_inputs()));
        let options = self.odds.as_mut()?.of_options(game.state(), roll, &answers).ok()?;
        let told = |odds: &Odds| match odds.mean_turns() {
            // A lone player is sure to finish, so only the time tells the options apart.
            Some(turns) if odds.win().len() == 1 => {
                format!("{} turns to finish", rounded(turns, 2))
            }
            _ => format!("{} {}", chance(odds, seat), aim(game)),
        };
        Some(options.iter().map(told).collect())
    }
}

fn chance(odds: &Odds, seat: usize) -> String {
    match odds.sample() {
        Some(_) => format!("~{:.0}%", 100.0 * odds.win()[seat]),
        None => percent(odds.win()[seat], 1),
    }
}

fn aim<D>(game: &Game<RuleSet, D>) -> &'static str {
    match game.winner() {
        Some(_) => "to be next",
        None if game.players().len() == 1 => "to finish",
        None => "to win",
    }
}
