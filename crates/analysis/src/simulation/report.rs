use serde::{Serialize, Serializer};

use super::tally::Tally;

/// What a [`Simulation`](crate::Simulation) counted. Serialised as `ladders simulate --json`
/// prints it.
///
/// A game's turns are those of all seats, skipped ones included, until the first player finishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimulationReport {
    pub(super) seed: u64,
    pub(super) tally: Tally,
}

impl SimulationReport {
    /// The number of games played.
    pub fn games(&self) -> u64 {
        self.tally.games()
    }

    /// The seed, which gives these figures again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The rolls played in all games, finished or not.
    pub fn rolls(&self) -> u64 {
        self.tally.rolls
    }

    /// The games that each seat won.
    pub fn wins(&self) -> &[u64] {
        &self.tally.wins
    }

    /// The games that nobody won: those that could not end, and those [cut off](Self::cut_off).
    pub fn unfinished(&self) -> u64 {
        self.tally.stalemates + self.tally.cut_off
    }

    /// The unfinished games that met the [roll limit](crate::Simulation::with_max_rolls), and
    /// might have ended later. If there are any, the mean is too short.
    pub fn cut_off(&self) -> u64 {
        self.tally.cut_off
    }

    /// The mean turns of the games that finished, if any did.
    pub fn mean_turns(&self) -> Option<f64> {
        self.tally.mean_turns()
    }

    /// The standard deviation of their turns, if two or more finished.
    pub fn sd_turns(&self) -> Option<f64> {
        self.tally.turns_variance().map(f64::sqrt)
    }

    /// The standard error of [`mean_turns`](Self::mean_turns), if two or more games finished.
    pub fn turns_standard_error(&self) -> Option<f64> {
        Some(self.sd_turns()? / (self.tally.finished() as f64).sqrt())
    }
}

impl Serialize for SimulationReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a> {
            games: u64,
            seed: String,
            rolls: u64,
            unfinished: u64,
            cut_off: u64,
            wins: &'a [u64],
            turns: Turns,
        }

        #[derive(Serialize)]
        struct Turns {
            mean: Option<f64>,
            sd: Option<f64>,
            standard_error: Option<f64>,
        }

        let document = Document {
            games: self.games(),
            seed: self.seed.to_string(),
            rolls: self.rolls(),
            unfinished: self.unfinished(),
            cut_off: self.cut_off(),
            wins: self.wins(),
            turns: Turns {
                mean: self.mean_turns(),
                sd: self.sd_turns(),
                standard_error: self.turns_standard_error(),
            },
        };
        document.serialize(serializer)
    }
}
