use ladders_dice::SeededRng;

use super::SimulationError;
use super::tally::{Ending, Tally};

/// How long play may go on.
#[derive(Clone, Copy, Debug)]
pub(super) struct RollLimits {
    pub(super) rolls_per_game: u64,
    /// Whether a game that reaches `rolls_per_game` is counted as cut off, or is an error.
    pub(super) cuts_off: bool,
    pub(super) rolls_in_all: u64,
}

impl RollLimits {
    pub(super) fn game_too_long(&self) -> SimulationError {
        SimulationError::GameTooLong { rolls: self.rolls_per_game }
    }

    #[inline]
    pub(super) fn check_total(&self, rolls: u64) -> Result<(), SimulationError> {
        if rolls > self.rolls_in_all {
            return Err(SimulationError::GameTooLong { rolls: self.rolls_in_all });
        }
        Ok(())
    }
}

/// Games that one thread plays with one generator.
#[derive(Debug)]
pub(super) struct Batch {
    pub(super) games: u64,
    pub(super) rng: SeededRng,
    pub(super) limits: RollLimits,
    pub(super) tally: Tally,
}

impl Batch {
    /// Counts a game that has stopped, with those of its rolls that are not yet counted.
    #[inline]
    pub(super) fn count(&mut self, ending: Ending, rolls: u64) -> Result<(), SimulationError> {
        if ending == Ending::CutOff && !self.limits.cuts_off {
            return Err(self.limits.game_too_long());
        }
        self.tally.count(ending);
        self.tally.rolls += rolls;
        self.limits.check_total(self.tally.rolls)
    }
}
