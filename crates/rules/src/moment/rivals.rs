//! What a table rule can see of the other pawns, and do to them.

use super::{Moment, Rivals};
use crate::in_play::check_put;
use crate::{Deed, Displacement, StepError, Travel};

impl<Stage> Moment<'_, Stage, Rivals> {
    /// The seat of the player who rolls, from 0.
    pub fn seat(&self) -> usize {
        self.scene.seat
    }

    /// The seat and present cell of each other player who has not finished, in turn order from
    /// the one who is next. ([`Table::rivals`](crate::Table::rivals) gives seat order.)
    pub fn rivals(&self) -> Vec<(usize, u32)> {
        self.each_rival().collect()
    }

    /// The seat and cell of the unfinished rival on the highest cell; of equals, the next in turn
    /// order.
    pub fn leader(&self) -> Option<(usize, u32)> {
        self.each_rival().reduce(|leader, rival| if rival.1 > leader.1 { rival } else { leader })
    }

    /// Whether another pawn is on the mover's cell, which may be the start.
    #[inline]
    pub fn has_rival(&self) -> bool {
        self.each_rival().any(|(_, cell)| cell == self.cell())
    }

    /// Puts a rival on `cell`, which is not the goal. Being moved sets off nothing.
    pub fn place_rival(&mut self, seat: usize, cell: u32) {
        let Some(from) = self.cell_or_fail(seat) else { return };
        if cell == from || self.or_fail(check_put(self.board(), cell, String::new)).is_none() {
            return;
        }
        let moves = &mut self.journal.write().rival_moves;
        match moves.binary_search_by_key(&seat, |moved| moved.seat) {
            Ok(index) => moves[index].to = cell,
            Err(index) => moves.insert(index, Displacement { seat, from, to: cell }),
        }
        self.journal.note(Some(seat), || Deed::Hop { from, to: cell, by: Travel::Put });
    }

    /// Makes a rival owe at least `turns`.
    pub fn skip_rival(&mut self, seat: usize, turns: u8) {
        if self.cell_or_fail(seat).is_some() && turns > 0 {
            self.journal.write().rival_skips.push((seat, turns));
            self.journal.note(Some(seat), || Deed::Skip { turns });
        }
    }

    #[inline]
    fn each_rival(&self) -> impl Iterator<Item = (usize, u32)> {
        let seats = (self.seat() + 1..self.scene.positions.len()).chain(0..self.seat());
        seats.filter_map(|seat| Some((seat, self.cell_of(seat)?)))
    }

    /// `None` for a seat that is empty, or whose player has finished.
    #[inline]
    fn cell_of(&self, seat: usize) -> Option<u32> {
        let moves = self.journal.rival_moves();
        match moves.binary_search_by_key(&seat, |moved| moved.seat) {
            Ok(index) => Some(moves[index].to),
            Err(_) => self.scene.positions.get(seat).copied().filter(|&c| c != self.board().goal()),
        }
    }

    fn cell_or_fail(&mut self, seat: usize) -> Option<u32> {
        let cell = self.cell_of(seat).filter(|_| seat != self.seat());
        if cell.is_none() {
            self.journal.fail(StepError::BadSeat { policy: String::new(), seat });
        }
        cell
    }
}
