//! One game at a time, with one look-up in the table for each roll.

use ladders_rules::Rules;

use super::SimulationError;
use super::batch::{Batch, STRETCH};
use super::draws::Draws;
use super::lookout::{Game, Lookout};
use super::moves::Moves;
use super::tally::Ending;
use crate::chain::Outlook;

#[inline(always)]
pub(super) fn play<R: Rules>(
    table: &Moves,
    lookout: &mut Lookout<'_, R>,
    batch: &mut Batch,
) -> Result<(), SimulationError> {
    let mut outcomes = Draws::new(&table.sampler, batch.rng.clone()).one_by_one();
    let (mut game, first_due) = (Game::default(), lookout.first_due());
    for _ in 0..batch.games {
        game.pawns.clone_from(&table.first);
        (game.mover, game.shared, game.turns, game.rolls) = (0, 0, 0, 0);
        let mut due = first_due;
        let ending = loop {
            let before = game.rolls;
            let ending = play_until(due.min(before + STRETCH), table, &mut game, &mut outcomes);
            batch.add_rolls(game.rolls - before)?;
            let judge = || (game.rolls == due).then(|| lookout.judge(&game, &mut due))?;
            if let Some(ending) = ending.or_else(judge) {
                break ending;
            }
        };
        batch.count(ending)?;
    }
    Ok(())
}

/// Plays on until the game has had so many `rolls`, unless it ends before.
#[inline(always)]
fn play_until(
    rolls: u64,
    table: &Moves,
    game: &mut Game,
    outcomes: &mut impl Iterator<Item = usize>,
) -> Option<Ending> {
    let mut unplayed = None;
    while game.rolls < rolls {
        let outcome = unplayed.or_else(|| outcomes.next())?;
        let index = table.index(game.shared, game.pawns[game.mover], outcome);
        let entry = table.entries[index];
        unplayed = (!entry.rolled).then_some(outcome);
        if let Some(&sent) = table.sent.get(index) {
            let mask = table.cell_mask;
            for rival in &mut game.pawns {
                *rival =
                    if (*rival ^ entry.next) & mask == 0 { *rival & !mask | sent } else { *rival };
            }
        }
        (game.pawns[game.mover], game.shared) = (entry.next, entry.shared_after);
        game.rolls += u64::from(entry.rolled);
        game.turns += u64::from(entry.ends_turn);
        game.mover += usize::from(entry.ends_turn);
        game.mover = if game.mover == game.pawns.len() { 0 } else { game.mover };
        match entry.outlook {
            Outlook::MayWin => {}
            Outlook::Won => return Some(Ending::Won { turns: game.turns }),
            _ if table.is_hopeless(game.in_turn()) => return Some(Ending::Stalemate),
            Outlook::Stuck | Outlook::EndlessTurn => {}
        }
    }
    None
}
