use ladders_dice::SeededRng;

use super::SimulationError;
use super::tally::{Ending, Tally};
use crate::Watch;
use crate::limits::Budget;

/// The most rolls that a game plays before it tells its batch, which may stop it.
pub(super) const STRETCH: u64 = 1 << 14;

/// How long play may go on.
#[derive(Clone, Copy, Debug)]
pub(super) struct RollLimits {
    pub(super) rolls_per_game: u64,
    /// Whether a game that reaches `rolls_per_game` is counted as cut off, or is an error.
    pub(super) cuts_off: bool,
    pub(super) rolls_in_all: Option<u64>,
}

impl RollLimits {
    pub(super) fn check_total(&self, rolls: u64) -> Result<(), SimulationError> {
        let passed = self.rolls_in_all.filter(|&most| rolls > most);
        passed.map_or(Ok(()), |rolls| Err(SimulationError::GameTooLong { rolls }))
    }
}

/// Games that one thread plays with one generator.
#[derive(Debug)]
pub(super) struct Batch {
    pub(super) games: u64,
    pub(super) rng: SeededRng,
    pub(super) limits: RollLimits,
    pub(super) tally: Tally,
    /// The rolls that the [`Watch`] knows of.
    reported: u64,
}

impl Batch {
    pub(super) fn new(games: u64, seed: u64, limits: RollLimits) -> Self {
        Self { games, rng: SeededRng::new(seed), limits, tally: Tally::default(), reported: 0 }
    }

    /// Counts a game that has stopped, but not its rolls.
    #[inline(always)]
    pub(super) fn count(&mut self, ending: Ending) -> Result<(), SimulationError> {
        if ending == Ending::CutOff && !self.limits.cuts_off {
            return Err(SimulationError::GameTooLong { rolls: self.limits.rolls_per_game });
        }
        self.tally.count(ending);
        Ok(())
    }

    /// Counts `rolls`, and now and then reports.
    #[inline(always)]
    pub(super) fn add_rolls(&mut self, rolls: u64) -> Result<(), SimulationError> {
        self.tally.rolls += rolls;
        if self.tally.rolls - self.reported < STRETCH { Ok(()) } else { self.report() }
    }

    /// Tells the watch of the rolls so far, and fails if play must stop.
    #[cold]
    pub(super) fn report(&mut self) -> Result<(), SimulationError> {
        let rolls = self.tally.rolls - std::mem::replace(&mut self.reported, self.tally.rolls);
        let watch = Watch::current().inspect(|watch| watch.count(rolls * Budget::STEP as u64));
        if watch.is_some_and(|watch| watch.is_cancelled()) {
            return Err(SimulationError::Cancelled);
        }
        self.limits.check_total(self.tally.rolls)
    }
}
