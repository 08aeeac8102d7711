use serde::{Serialize, Serializer};

use super::tally::Tally;
use crate::Strategy;

/// What a [`Simulation`](crate::Simulation) counted. Serialised as `ladders simulate --json`
/// prints it, but for `lengths`.
///
/// A game's turns are those of all seats, skipped ones included, until the first player finishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimulationReport {
    seed: u64,
    strategy: Option<Strategy>,
    rolls: u64,
    wins: Vec<u64>,
    stalemates: u64,
    cut_off: u64,
    lengths: Vec<(u64, u64)>,
}

impl SimulationReport {
    /// `first_seat` of the `players` had the first turn of each game.
    pub(super) fn new(
        tally: &Tally,
        (first_seat, players): (usize, usize),
        seed: u64,
        strategy: Option<Strategy>,
    ) -> Self {
        let (lengths, mut wins) = (Vec::from_iter(tally.lengths()), vec![0; players]);
        for &(turns, games) in &lengths {
            wins[((first_seat as u64 + turns - 1) % players as u64) as usize] += games;
        }
        let Tally { rolls, stalemates, cut_off, .. } = *tally;
        Self { seed, strategy, rolls, wins, stalemates, cut_off, lengths }
    }

    /// The number of games played.
    pub fn games(&self) -> u64 {
        self.finished() + self.unfinished()
    }

    /// The seed, which gives these figures again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The strategy that the players really followed, or `None` if nobody had a choice.
    pub fn strategy(&self) -> Option<Strategy> {
        self.strategy
    }

    /// The rolls played in all games, finished or not.
    pub fn rolls(&self) -> u64 {
        self.rolls
    }

    /// The games that each seat won.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The games that nobody won: those that could not end, and those [cut off](Self::cut_off).
    pub fn unfinished(&self) -> u64 {
        self.stalemates + self.cut_off
    }

    /// The unfinished games that met the [roll limit](crate::Simulation::with_max_rolls), and
    /// might have ended later. If there are any, the mean is too short.
    pub fn cut_off(&self) -> u64 {
        self.cut_off
    }

    /// Each number of turns that some game took, in ascending order, with how many games took it.
    pub fn lengths(&self) -> &[(u64, u64)] {
        &self.lengths
    }

    /// The mean turns of the games that finished, if any did.
    pub fn mean_turns(&self) -> Option<f64> {
        let finished = self.finished();
        (finished > 0).then(|| self.sum_of_turns(1) as f64 / finished as f64)
    }

    /// The standard deviation of their turns, if two or more finished.
    pub fn sd_turns(&self) -> Option<f64> {
        let finished = u128::from(self.finished());
        (finished > 1).then(|| {
            // The subtraction is done in integers, where it loses nothing.
            let scaled = finished * self.sum_of_turns(2) - self.sum_of_turns(1).pow(2);
            (scaled as f64 / (finished * (finished - 1)) as f64).sqrt()
        })
    }

    /// The standard error of [`mean_turns`](Self::mean_turns), if two or more games finished.
    pub fn turns_standard_error(&self) -> Option<f64> {
        Some(self.sd_turns()? / (self.finished() as f64).sqrt())
    }

    /// The fewest turns within which this `share` of all games ended, or `None` if fewer ended.
    pub fn turns_quantile(&self, share: f64) -> Option<u64> {
        let (all, mut ended) = (self.games() as f64, 0);
        self.lengths.iter().find_map(|&(turns, games)| {
            ended += games;
            (ended as f64 / all >= share).then_some(turns)
        })
    }

    /// The same in rounds, of which the last may be incomplete.
    pub fn rounds_quantile(&self, share: f64) -> Option<u64> {
        self.turns_quantile(share).map(|turns| turns.div_ceil(self.wins.len() as u64))
    }

    fn finished(&self) -> u64 {
        self.wins.iter().sum()
    }

    fn sum_of_turns(&self, power: u32) -> u128 {
        let term = |&(turns, games): &(u64, u64)| u128::from(turns).pow(power) * u128::from(games);
        self.lengths.iter().map(term).sum()
    }
}

impl Serialize for SimulationReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a> {
            games: u64,
            seed: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            strategy: Option<Strategy>,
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
            strategy: self.strategy,
            rolls: self.rolls,
            unfinished: self.unfinished(),
            cut_off: self.cut_off,
            wins: &self.wins,
            turns: Turns {
                mean: self.mean_turns(),
                sd: self.sd_turns(),
                standard_error: self.turns_standard_error(),
            },
        };
        document.serialize(serializer)
    }
}
