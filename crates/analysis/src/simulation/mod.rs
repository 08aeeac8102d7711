//! Plays many games with seeded dice, and counts how they end.
//!
//! A `survey` calls the step function for every roll of every pawn, and `moves` keeps the results
//! as a table. `path` then picks the fastest way to play that applies: `strides`, `lanes` or
//! `looked_up` from the table, or `stepped` where there can be none.

mod batch;
mod bits;
mod chooser;
mod dealer;
mod draws;
mod error;
mod games;
mod lanes;
mod legend;
mod looked_up;
mod lookout;
mod moves;
mod outcomes;
mod path;
mod report;
mod roster;
mod row;
mod stepped;
mod strides;
mod survey;
mod tally;
#[cfg(test)]
mod tests;
mod u16_map;

use std::sync::{Mutex, PoisonError};

use ladders_dice::SeededRng;
use ladders_rules::{RuleSet, Rules, SeatingError, State, Variant};
use rand_core::Rng;
use rayon::prelude::*;

use batch::{Batch, RollLimits};
use chooser::Chooser;
pub use error::SimulationError;
use path::Plan;
pub use report::SimulationReport;
pub use stepped::share_within;
use tally::Tally;

use crate::{Limits, Strategy, Watch};

const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_THREADS: usize = 1024;

/// About a second on the slowest path.
const LONGEST_GAME: u64 = 50_000_000;

/// Plays a variant many times, on all cores. One seed gives one report on any number of threads.
///
/// A game is played until its first player finishes, or until it is certain that nobody can.
/// A [`Watch`] counts 100 units of work for each roll, and can cancel the games.
///
/// ```
/// # use {ladders_analysis::Simulation, ladders_board::Board, ladders_rules::Variant};
/// let variant = Variant::new(Board::classic());
/// let report = Simulation::new(&variant).with_players(2).with_games(10_000).with_seed(7).run()?;
/// assert_eq!(report.wins().iter().sum::<u64>(), 10_000);
/// assert!(report.mean_turns().is_some_and(|mean| (51.0..53.5).contains(&mean)));
/// # Ok::<(), ladders_analysis::SimulationError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Simulation<R: Rules = RuleSet> {
    variant: Variant<R>,
    first: Result<State<R>, SeatingError>,
    games: u64,
    seed: u64,
    threads: Option<usize>,
    limits: RollLimits,
    strategy: Strategy,
    /// For working out the strategy.
    strategy_limits: Limits,
}

impl<R: Rules> Simulation<R> {
    /// 100,000 games of one player, with the seed 0.
    pub fn new(variant: &Variant<R>) -> Self {
        Self {
            variant: variant.clone(),
            first: variant.start(1),
            games: 100_000,
            seed: 0,
            threads: None,
            limits: RollLimits {
                rolls_per_game: LONGEST_GAME,
                cuts_off: false,
                rolls_in_all: None,
            },
            strategy: Strategy::default(),
            strategy_limits: Limits::default(),
        }
    }

    /// Begins each game with `players` pawns on the start.
    pub fn with_players(self, players: usize) -> Self {
        Self { first: self.variant.start(players), ..self }
    }

    /// Begins each game in `state`, which sets the players. A turn under way counts as one.
    pub fn with_state(self, state: &State<R>) -> Self {
        Self { first: Ok(state.clone()), ..self }
    }

    /// Sets the number of games.
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the seed of the dice.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how players choose. Under the default, [`Strategy::Best`], each does what is best for
    /// a lone pawn; if that is too much work to find, they take the first option. The
    /// [report](SimulationReport::strategy) tells which it was.
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Sets the work that finding the strategy may take.
    pub(crate) fn with_limits(self, strategy_limits: Limits) -> Self {
        Self { strategy_limits, ..self }
    }

    /// Runs on this many threads of its own, instead of the current rayon pool.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Stops each game after `rolls` rolls, and counts it as [cut off](SimulationReport::cut_off).
    /// Without a limit, a game of over 50,000,000 rolls is an error.
    pub fn with_max_rolls(self, rolls: u64) -> Self {
        Self { limits: RollLimits { rolls_per_game: rolls, cuts_off: true, ..self.limits }, ..self }
    }

    /// Fails with `GameTooLong` soon after the games pass `rolls` rolls in all.
    pub(crate) fn with_roll_budget(mut self, rolls: u64) -> Self {
        self.limits.rolls_in_all = Some(rolls);
        self.limits.rolls_per_game = self.limits.rolls_per_game.min(rolls);
        self
    }

    /// Plays the games.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, a policy fails, a game is too long, or the work is cancelled.
    pub fn run(&self) -> Result<SimulationReport, SimulationError> {
        self.run_with_progress(|_| {})
    }

    /// Plays the games, and now and then tells `progress` how many are done.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        progress: impl FnMut(u64) + Send,
    ) -> Result<SimulationReport, SimulationError> {
        let first = self.first.as_ref().map_err(|&error| error)?;
        let goal = self.variant.board().goal();
        if let Some(seat) = first.positions().iter().position(|&cell| cell == goal) {
            return Err(SimulationError::AlreadyWon { seat });
        }
        if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(SimulationError::Games { games: self.games, limit: MAX_GAMES });
        }
        let pool = self.threads.map(thread_pool).transpose()?;
        let chooser = Chooser::new(&self.variant, first, self.strategy, self.strategy_limits);
        let (plan, watch) =
            (Plan::new(&chooser, self.limits), Watch::current().unwrap_or_default());
        let play = |batch: &mut Batch| {
            watch.over(|| {
                batch.report().and_then(|()| plan.play(batch)).and_then(|()| batch.report())
            })
        };
        let seats = (first.current_seat().unwrap_or(0), first.positions().len());
        let play_all = || self.play_batches(seats.1, play, progress);
        let tally = match pool {
            Some(pool) => pool.install(play_all),
            None => play_all(),
        }?;
        let strategy = chooser.consulted().map(|guide| guide.strategy());
        Ok(SimulationReport::new(&tally, seats, self.seed, strategy))
    }

    /// The size and the seed of a batch depend on nothing that the threads do.
    fn play_batches(
        &self,
        players: usize,
        play: impl Fn(&mut Batch) -> Result<(), SimulationError> + Sync,
        progress: impl FnMut(u64) + Send,
    ) -> Result<Tally, SimulationError> {
        let size = self.batch_size(players);
        let first_seed = SeededRng::new(self.seed).next_u64();
        let shared = Mutex::new((Tally::default(), 0, progress));
        let play_batch = |number: u64| {
            let games = size.min(self.games - number * size);
            let mut batch = Batch::new(games, first_seed.wrapping_add(number), self.limits);
            play(&mut batch)?;
            let (total, done, progress) =
                &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            total.merge(&batch.tally);
            *done += games;
            progress(*done);
            self.limits.check_total(total.rolls)
        };
        let batches = (0..self.games.div_ceil(size)).into_par_iter();
        match batches.find_map_first(|number| play_batch(number).err()) {
            Some(error) => Err(error),
            None => Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner).0),
        }
    }

    /// Enough batches to share out, each of a few million rolls at most on an ordinary board.
    fn batch_size(&self, players: usize) -> u64 {
        let cells_to_cover = u64::from(self.variant.board().size()) * players as u64;
        (self.games / 64).min(8_000_000 / cells_to_cover).max(1)
    }
}

fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, SimulationError> {
    let refuse = |cause| SimulationError::Threads { threads, cause };
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(refuse(format!("use 1 to {MAX_THREADS}")));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| refuse(error.to_string()))
}
