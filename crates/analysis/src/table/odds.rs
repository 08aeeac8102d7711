use ladders_rules::{Rules, Variant};

use super::LiveOdds;
use crate::error::Result;
use crate::{Limits, Strategy};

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
    pub(super) strategy: Option<Strategy>,
}

impl Odds {
    /// The odds of a new game of `players`, with the default limits. [`LiveOdds`] takes any state.
    ///
    /// # Errors
    ///
    /// If so many players cannot be seated, and as [`LiveOdds::at`].
    pub fn new<R: Rules>(variant: &Variant<R>, players: usize) -> Result<Self> {
        Self::following(variant, players, Strategy::Best)
    }

    /// The same if the players choose by `strategy`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn following<R: Rules>(
        variant: &Variant<R>,
        players: usize,
        strategy: Strategy,
    ) -> Result<Self> {
        let mut live = LiveOdds::new(variant, Limits::default()).with_strategy(strategy);
        live.at(&variant.start(players)?)
    }

    /// The mean of some odds of so many `seats`, each after some more turns and with its chance.
    pub(super) fn mixed<'a>(
        parts: impl Iterator<Item = (&'a Self, usize, f64)>,
        seats: usize,
    ) -> Self {
        let (mut win, mut nobody_wins, mut mean) = (vec![0.0; seats], 0.0, Some(0.0));
        let mut sample: Option<&Sample> = None;
        for (part, turns, chance) in parts {
            win.iter_mut().zip(&part.win).for_each(|(sum, win)| *sum += chance * win);
            nobody_wins += chance * part.nobody_wins;
            mean =
                mean.zip(part.mean_turns).map(|(sum, mean)| sum + chance * (turns as f64 + mean));
            // The mean is no less sure than its least sure part.
            sample = sample.into_iter().chain(&part.sample).min_by_key(|sample| sample.games);
        }
        Self { sample: sample.cloned(), ..Self::exact(win, nobody_wins, mean) }
    }

    pub(crate) fn exact(mut win: Vec<f64>, nobody_wins: f64, mean_turns: Option<f64>) -> Self {
        win.iter_mut().for_each(|chance| *chance = chance.min(1.0));
        Self { win, nobody_wins: nobody_wins.min(1.0), mean_turns, sample: None, strategy: None }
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

    /// The strategy that the players follow in these odds, which past the limits is a simpler one
    /// than was asked for. `None` if they have no choice.
    pub fn strategy(&self) -> Option<Strategy> {
        self.strategy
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
