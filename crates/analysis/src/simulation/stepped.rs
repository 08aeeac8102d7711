//! The general path: every roll goes through the step function.

use ladders_dice::{Dice, RandomDice};
use ladders_rules::internal::StateParts;
use ladders_rules::{Reason, Rules, State, StepError, Variant};

use super::SimulationError;
use super::batch::{Batch, RollLimits};
use super::tally::Ending;
use crate::chain::turns_ended;
use crate::stalemate::Proofs;
use crate::{AnalysisError, Limits, Stalemate};

/// After this many rolls for each pawn, and then at every fourfold, a game is searched for a win.
const FIRST_SEARCH: u64 = 128;

pub(super) struct Stepper<'a, R: Rules> {
    variant: &'a Variant<R>,
    dice: RandomDice,
    stalemates: Proofs<'a, R>,
    most_rolls: u64,
    most_turns: u64,
}

impl<'a, R: Rules> Stepper<'a, R> {
    pub(super) fn new(
        variant: &'a Variant<R>,
        stalemate: &'a Stalemate<R>,
        seed: u64,
        limits: RollLimits,
    ) -> Self {
        Self {
            variant,
            dice: RandomDice::seeded(variant.dice().clone(), seed),
            stalemates: Proofs::new(stalemate),
            most_rolls: limits.rolls_per_game,
            most_turns: u64::MAX,
        }
    }

    pub(super) fn play(
        mut self,
        first: &State<R>,
        batch: &mut Batch,
    ) -> Result<(), SimulationError> {
        let cannot_end = self.stalemates.cover(first, 0);
        let mut state = first.clone();
        for _ in 0..batch.games {
            state.clone_from(first);
            let (ending, rolls) =
                if cannot_end { (Ending::Stalemate, 0) } else { self.play_game(&mut state)? };
            batch.count(ending, rolls)?;
        }
        Ok(())
    }

    /// Plays on from pawns that remember nothing, with `seat` to roll.
    pub(super) fn play_from(
        &mut self,
        cells: &[u32],
        seat: usize,
    ) -> Result<(Ending, u64), SimulationError> {
        let mut state = self.variant.start_from(cells)?;
        state.set_turn(seat, R::Streak::default());
        Ok(self.play_game(&mut state)?)
    }

    /// Returns how the game stopped, and its rolls.
    fn play_game(&mut self, state: &mut State<R>) -> Result<(Ending, u64), StepError> {
        let mut next_search = FIRST_SEARCH * state.positions().len() as u64;
        let mut turns = 0;
        for rolls in 1..=self.most_rolls {
            let roll = self.dice.roll().expect("a seeded generator cannot fail");
            let transition = self.variant.step(state, roll)?;
            turns += turns_ended(&transition) as u64;
            if transition.reason() == Reason::Win {
                return Ok((Ending::Won { seat: transition.seat(), turns }, rolls));
            }
            if turns >= self.most_turns {
                return Ok((Ending::CutOff, rolls));
            }
            if rolls == next_search {
                if self.stalemates.cover(state, rolls) {
                    return Ok((Ending::Stalemate, rolls));
                }
                next_search *= 4;
            }
        }
        Ok((Ending::CutOff, self.most_rolls))
    }
}

/// The share of so many `games` of `players` that have a winner within `rounds` rounds.
///
/// # Errors
///
/// If the pawns cannot be set out, a policy fails, or the games take a billion rolls.
pub fn share_within<R: Rules>(
    variant: &Variant<R>,
    players: usize,
    rounds: u32,
    games: u32,
) -> Result<f64, AnalysisError> {
    const MOST_ROLLS: u64 = 1_000_000_000;
    let limits =
        RollLimits { rolls_per_game: MOST_ROLLS, cuts_off: true, rolls_in_all: MOST_ROLLS };
    let stalemate = Stalemate::new(variant, Limits::default());
    let most_turns = u64::from(rounds) * players as u64;
    let mut stepper = Stepper { most_turns, ..Stepper::new(variant, &stalemate, 0, limits) };
    let (mut in_time, mut all_rolls) = (0, 0);
    for _ in 0..games {
        let (ending, rolls) = stepper.play_game(&mut variant.start(players)?)?;
        in_time += u32::from(matches!(ending, Ending::Won { .. }));
        all_rolls += rolls;
        if all_rolls >= MOST_ROLLS {
            return Err(AnalysisError::TooMuchWork { limit: MOST_ROLLS });
        }
    }
    Ok(f64::from(in_time) / f64::from(games))
}
