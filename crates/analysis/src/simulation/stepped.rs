//! The general path: every roll goes through the step function.

use ladders_dice::{Dice, RandomDice};
use ladders_rules::{Reason, Rules, State, StepError, Variant};

use super::SimulationError;
use super::batch::Batch;
use super::stalemate::Stalemates;
use super::tally::Ending;

/// After this many rolls for each pawn, and then at every fourfold, a game is searched for a win.
const FIRST_SEARCH: u64 = 128;

pub(super) fn play<R: Rules>(
    variant: &Variant<R>,
    first: &State<R>,
    batch: &mut Batch,
) -> Result<(), SimulationError> {
    let mut dice = RandomDice::with_rng(variant.dice().clone(), batch.rng.clone());
    let mut stalemates = Stalemates::new(variant);
    let mut state = first.clone();
    for _ in 0..batch.games {
        state.clone_from(first);
        let limit = batch.limits.rolls_per_game;
        let (ending, rolls) = play_game(variant, &mut state, &mut dice, &mut stalemates, limit)?;
        batch.count(ending, rolls)?;
    }
    Ok(())
}

fn play_game<R: Rules>(
    variant: &Variant<R>,
    state: &mut State<R>,
    dice: &mut RandomDice,
    stalemates: &mut Stalemates<'_, R>,
    limit: u64,
) -> Result<(Ending, u64), StepError> {
    let mut next_search = FIRST_SEARCH * state.positions().len() as u64;
    let mut turns = 0;
    for rolls in 1..=limit {
        let roll = dice.roll().expect("a seeded generator cannot fail");
        let transition = variant.step(state, roll)?;
        if transition.reason() == Reason::Win {
            return Ok((Ending::Won { seat: transition.seat(), turns: turns + 1 }, rolls));
        }
        turns += u64::from(!transition.rolls_again()) + transition.passed_over().len() as u64;
        if rolls == next_search {
            if stalemates.includes(state, rolls) {
                return Ok((Ending::Stalemate, rolls));
            }
            next_search *= 4;
        }
    }
    Ok((Ending::CutOff, limit))
}
