//! The general path: every roll goes through the step function.

use ladders_dice::{Dice, RandomDice};
use ladders_rules::internal::StateParts;
use ladders_rules::{Reason, Rules, State, StepError, Variant};
use rand_core::Rng;

use super::SimulationError;
use super::batch::Batch;
use super::stalemate::{Hopeless, Stalemates};
use super::tally::Ending;

/// After this many rolls for each pawn, and then at every fourfold, a game is searched for a win.
const FIRST_SEARCH: u64 = 128;

pub(super) struct Stepper<'a, R: Rules> {
    variant: &'a Variant<R>,
    dice: RandomDice,
    stalemates: Stalemates<'a, R>,
    limit: u64,
}

impl<'a, R: Rules> Stepper<'a, R> {
    pub(super) fn new(
        variant: &'a Variant<R>,
        hopeless: &'a Hopeless<R>,
        batch: &mut Batch,
    ) -> Self {
        Self {
            variant,
            dice: RandomDice::seeded(variant.dice().clone(), batch.rng.next_u64()),
            stalemates: Stalemates::new(variant, hopeless),
            limit: batch.limits.rolls_per_game,
        }
    }

    pub(super) fn play(
        mut self,
        first: &State<R>,
        batch: &mut Batch,
    ) -> Result<(), SimulationError> {
        let cannot_end = self.stalemates.includes(first, 0);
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
        for rolls in 1..=self.limit {
            let roll = self.dice.roll().expect("a seeded generator cannot fail");
            let transition = self.variant.step(state, roll)?;
            if transition.reason() == Reason::Win {
                return Ok((Ending::Won { seat: transition.seat(), turns: turns + 1 }, rolls));
            }
            turns += u64::from(!transition.rolls_again()) + transition.passed_over().len() as u64;
            if rolls == next_search {
                if self.stalemates.includes(state, rolls) {
                    return Ok((Ending::Stalemate, rolls));
                }
                next_search *= 4;
            }
        }
        Ok((Ending::CutOff, self.limit))
    }
}
