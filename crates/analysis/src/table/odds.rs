use ladders_rules::{Rules, Variant};

use super::LiveOdds;
use crate::Limits;
use crate::error::Result;

/// Each seat's chance of being the next to finish, and how long that takes.
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_rules::Variant};
/// let odds = Odds::new(&Variant::new(Board::classic()), 2)?;
/// assert_eq!(format!("{:.4?}", odds.win()), "[0.5079, 0.4921]");
/// assert!(odds.sample().is_none());
/// # Ok::<(), AnalysisError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub(super) win: Vec<f64>,
    pub(super) nobody_wins: f64,
    pub(super) mean_turns: Option<f64>,
    pub(super) sample: Option<Sample>,
}

impl Odds {
    /// The odds of a new game of `players`, with the default limits. [`LiveOdds`] takes any state.
    pub fn new<R: Rules>(variant: &Variant<R>, players: usize) -> Result<Self> {
        LiveOdds::new(variant, Limits::default()).at(&variant.start(players)?)
    }

    pub(super) fn exact(mut win: Vec<f64>, nobody_wins: f64, mean_turns: Option<f64>) -> Self {
        win.iter_mut().for_each(|chance| *chance = chance.min(1.0));
        Self { win, nobody_wins: nobody_wins.min(1.0), mean_turns, sample: None }
    }

    /// The chance of each seat, from 0. In a ranked game, a seat that has finished has none.
    pub fn win(&self) -> &[f64] {
        &self.win
    }

    /// The chance that no further player ever finishes.
    pub fn nobody_wins(&self) -> f64 {
        self.nobody_wins
    }

    /// The mean turns of all seats until then, the current one and skipped ones included. `None`
    /// if the game may never end.
    pub fn mean_turns(&self) -> Option<f64> {
        self.mean_turns
    }

    /// How sure the figures are if they were simulated; `None` if they are exact.
    pub fn sample(&self) -> Option<&Sample> {
        self.sample.as_ref()
    }
}

/// The simulation behind [`Odds`] that were too much work to find exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub(super) games: u64,
    pub(super) turns_error: Option<f64>,
}

impl Sample {
    /// The number of games played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The standard error of a `chance` that was measured on these games.
    pub fn standard_error_of(&self, chance: f64) -> f64 {
        (chance * (1.0 - chance) / self.games as f64).sqrt()
    }

    /// The standard error of the mean turns, if there is a mean.
    pub fn turns_standard_error(&self) -> Option<f64> {
        self.turns_error
    }
}
