//! The fast path for independent players: one look-up in the table for each roll.

use super::SimulationError;
use super::batch::Batch;
use super::draws::Draws;
use super::moves::Moves;
use super::tally::Ending;
use crate::chain::Outlook;

pub(super) fn play(table: &Moves, batch: &mut Batch) -> Result<(), SimulationError> {
    let mut outcomes = Draws::new(&table.sampler, batch.rng.clone()).one_by_one();
    let mut pawns = table.first.clone();
    for _ in 0..batch.games {
        pawns.copy_from_slice(&table.first);
        let limit = batch.limits.rolls_per_game;
        let (ending, rolls) = play_game(table, &mut pawns, &mut outcomes, limit);
        batch.count(ending, rolls)?;
    }
    Ok(())
}

/// Returns how the game stopped, and its rolls.
#[inline]
pub(super) fn play_game(
    table: &Moves,
    pawns: &mut [u32],
    outcomes: &mut impl Iterator<Item = usize>,
    limit: u64,
) -> (Ending, u64) {
    let (mut seat, mut turns, mut rolls) = (table.first_seat, 0, 0);
    let mut unplayed = None;
    while rolls < limit
        && let Some(outcome) = unplayed.or_else(|| outcomes.next())
    {
        let entry = table.entry(pawns[seat], outcome);
        unplayed = (!entry.rolled).then_some(outcome);
        pawns[seat] = entry.next;
        rolls += u64::from(entry.rolled);
        turns += u64::from(entry.ends_turn);
        match entry.outlook {
            Outlook::MayWin => {}
            Outlook::Won => return (Ending::Won { seat, turns }, rolls),
            // The endless turn may be this pawn's next one, and the others play before it.
            Outlook::EndlessTurn if !entry.ends_turn => return (Ending::Stalemate, rolls),
            Outlook::Stuck | Outlook::EndlessTurn => {
                if !pawns.iter().any(|&pawn| table.may_win(pawn)) {
                    return (Ending::Stalemate, rolls);
                }
            }
        }
        seat += usize::from(entry.ends_turn);
        seat = if seat == pawns.len() { 0 } else { seat };
    }
    (Ending::CutOff, rolls)
}
