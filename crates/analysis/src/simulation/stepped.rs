//! The general path: every roll goes through the step function.

use ladders_rules::{Reason, Rules, State, Variant};

use super::SimulationError;
use super::batch::{Batch, RollLimits, STRETCH};
use super::chooser::Chooser;
use super::dealer::Dealer;
use super::tally::Ending;
use crate::chain::turns_ended;
use crate::limits::Budget;
use crate::stalemate::Proofs;
use crate::{AnalysisError, Limits, Strategy};

/// After this many rolls for each pawn, and then at every fourfold, a game is searched for a win.
const FIRST_SEARCH: u64 = 32;

/// A search may try one roll for this many that the game has played, so it never dominates.
const ROLLS_PER_TRY: u64 = 8;

pub(super) struct Stepper<'a, R: Rules> {
    first: &'a State<R>,
    dealer: Dealer<'a, R>,
    stalemates: Proofs<'a, R>,
    most_turns: u64,
}

impl<'a, R: Rules> Stepper<'a, R> {
    /// It cuts off a game that is still going after `most_turns`.
    pub(super) fn new(chooser: &'a Chooser<'a, R>, seed: u64, most_turns: u64) -> Self {
        let (dealer, stalemates) = (Dealer::new(chooser, seed), Proofs::new(chooser.variant));
        Self { first: chooser.first, dealer, stalemates, most_turns }
    }

    pub(super) fn play(mut self, batch: &mut Batch) -> Result<(), SimulationError> {
        let mut state = self.first.clone();
        for _ in 0..batch.games {
            state.clone_from(self.first);
            let (ending, rolls) = self.play_game(&mut state, batch)?;
            batch.add_rolls(rolls % STRETCH)?;
            batch.count(ending)?;
        }
        Ok(())
    }

    /// Returns how the game stopped, and its rolls. The batch knows of each whole stretch of them.
    fn play_game(
        &mut self,
        state: &mut State<R>,
        batch: &mut Batch,
    ) -> Result<(Ending, u64), SimulationError> {
        let mut next_search = FIRST_SEARCH * state.positions().len() as u64;
        let (most_rolls, mut turns) = (batch.limits.rolls_per_game, 0);
        for rolls in 1..=most_rolls {
            if rolls.is_multiple_of(STRETCH) {
                batch.add_rolls(STRETCH)?;
            }
            let transition = self.dealer.step(state)?;
            turns += turns_ended(&transition) as u64;
            if transition.reason() == Reason::Win {
                return Ok((Ending::Won { turns }, rolls));
            }
            if turns >= self.most_turns {
                return Ok((Ending::CutOff, rolls));
            }
            if rolls == next_search {
                if self.stalemates.cover(state, self.dealer.guide(), rolls / ROLLS_PER_TRY) {
                    return Ok((Ending::Stalemate, rolls));
                }
                next_search *= 4;
            }
        }
        Ok((Ending::CutOff, most_rolls))
    }
}

/// The share of so many `games` of `players` that have a winner within `rounds` rounds.
///
/// # Errors
///
/// If the pawns cannot be set out, a policy fails, the games take about a billion rolls, or they
/// are cancelled.
pub fn share_within<R: Rules>(
    variant: &Variant<R>,
    players: usize,
    strategy: Strategy,
    rounds: u32,
    games: u32,
) -> Result<f64, AnalysisError> {
    const MOST_WORK: u64 = 100_000_000_000;
    let first = variant.start(players)?;
    let chooser = Chooser::new(variant, &first, strategy, Limits::default());
    let rolls = MOST_WORK / (Budget::STEP + players) as u64;
    let most = RollLimits { rolls_per_game: u64::MAX, cuts_off: true, rolls_in_all: Some(rolls) };
    let mut batch = Batch::new(games.into(), 0, most);
    let stepper = Stepper::new(&chooser, 0, u64::from(rounds) * players as u64);
    stepper.play(&mut batch).map_err(|error| error.in_analysis(MOST_WORK))?;
    let in_time: u64 = batch.tally.lengths().map(|(_, games)| games).sum();
    Ok(in_time as f64 / f64::from(games))
}
