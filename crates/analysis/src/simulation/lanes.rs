//! The fast path for several pawns that are no more than their cells, and may collide. Many games
//! move in step, a round at a time, with a byte for each pawn: the compiler then checks 16 rivals
//! at once.

use ladders_rules::Rules;

use super::SimulationError;
use super::batch::Batch;
use super::draws::{Draws, LANES};
use super::moves::Moves;
use super::roster::{Roster, flagged};
use super::stepped::Stepper;
use super::tally::Ending;
use super::u16_map::U16Map;
use crate::chain::Outlook;

const WON: u8 = u8::MAX;

/// The general path takes over a game of this many rounds, since it can tell a stalemate.
const LONG_GAME: u64 = 1024;

/// One seat's pawn in each game.
type Row = [u8; LANES];

#[derive(Debug)]
pub(super) struct Lanes {
    /// By outcome and then state: the mover's next state, and above it that of a rival there.
    moves: U16Map,
    cells: Vec<u32>,
    /// The first state of each pawn, in the order that they move.
    first: Vec<u8>,
}

impl Lanes {
    /// `None` unless pawns are plain, and each state, outcome and seat fits a byte.
    pub(super) fn new(table: &Moves) -> Option<Self> {
        let (cells, outcomes) = (table.plain_cells.clone()?, table.rolls.len());
        if cells.len().max(outcomes).max(table.first.len()) > usize::from(u8::MAX) {
            return None;
        }
        let mut moves = vec![0; outcomes << 8];
        for (index, entry) in table.entries.iter().enumerate() {
            let rival = table.rivals.get(index).copied().unwrap_or(entry.next);
            let both = match entry.outlook {
                Outlook::Won => [WON; 2],
                _ => [entry.next as u8, rival as u8],
            };
            moves[(index % outcomes) << 8 | (index / outcomes)] = u16::from_le_bytes(both);
        }
        let mut first: Vec<u8> = table.first.iter().map(|&state| state as u8).collect();
        first.rotate_left(table.first_seat);
        Some(Self { moves: U16Map::new(moves)?, cells, first })
    }

    pub(super) fn play<R: Rules>(
        &self,
        table: &Moves,
        mut stepper: Stepper<'_, R>,
        batch: &mut Batch,
    ) -> Result<(), SimulationError> {
        let players = self.first.len();
        let mut draws = Draws::new(&table.sampler, batch.rng.clone());
        let mut roster = Roster::new(batch.games);
        let mut rows: Vec<Row> = self.first.iter().map(|&pawn| [pawn; LANES]).collect();
        while !roster.is_done() {
            let winners = self.play_round(&mut rows, &mut draws, !table.rivals.is_empty());
            roster.step += 1;
            for lane in flagged(&winners.map(|winner| u8::from(winner != 0))) {
                if let Some(rounds) = roster.replace(lane) {
                    // What the later seats rolled in the last round is no part of the game.
                    let row = players - usize::from(winners[lane]);
                    let turns = (rounds - 1) * players as u64 + row as u64 + 1;
                    let seat = table.first_seat + row;
                    let seat = if seat < players { seat } else { seat - players };
                    batch.count(Ending::Won { seat, turns }, turns)?;
                }
                self.set_out(&mut rows, lane);
            }
            if !roster.step.is_multiple_of(LONG_GAME) {
                continue;
            }
            for lane in 0..LANES {
                let Some(rounds @ LONG_GAME..) = roster.age(lane) else { continue };
                let cell = |row: &Row| self.cells[usize::from(row[lane])];
                let mut cells: Vec<u32> = rows.iter().map(cell).collect();
                cells.rotate_right(table.first_seat);
                let (ending, rolls) = stepper.play_from(&cells, table.first_seat)?;
                let turns = rounds * players as u64;
                batch.count(ending.after(turns), turns + rolls)?;
                roster.replace(lane);
                self.set_out(&mut rows, lane);
            }
        }
        Ok(())
    }

    /// Returns each lane's first winner, counted back from 1 at the last row, or 0.
    #[inline]
    fn play_round(&self, rows: &mut [Row], draws: &mut Draws<'_>, collides: bool) -> Row {
        let mut winners = [0; LANES];
        for moving in 0..rows.len() {
            let mut moves = [0; LANES];
            draws.fill(&mut moves);
            for (outcome, &pawn) in moves.iter_mut().zip(&rows[moving]) {
                *outcome = *outcome << 8 | u16::from(pawn);
            }
            self.moves.look_up(&mut moves);
            let (mut moved, mut displaced) = ([0; LANES], [0; LANES]);
            let place = (rows.len() - moving) as u8;
            for lane in 0..LANES {
                (moved[lane], displaced[lane]) = (moves[lane] as u8, (moves[lane] >> 8) as u8);
                winners[lane] = winners[lane].max(if moved[lane] == WON { place } else { 0 });
            }
            for row in rows.iter_mut().filter(|_| collides) {
                for lane in 0..LANES {
                    row[lane] = if row[lane] == moved[lane] { displaced[lane] } else { row[lane] };
                }
            }
            rows[moving] = moved;
        }
        winners
    }

    #[inline]
    fn set_out(&self, rows: &mut [Row], lane: usize) {
        rows.iter_mut().zip(&self.first).for_each(|(row, &pawn)| row[lane] = pawn);
    }
}
