//! Tells when a game that is played from the table can no longer end.

use ladders_rules::{Rules, State};

use super::batch::RollLimits;
use super::chooser::Chooser;
use super::legend::Legend;
use super::moves::Moves;
use super::tally::Ending;
use crate::stalemate::Proofs;

/// A search may try one roll for this many that were looked up, which is that much quicker.
const ROLLS_PER_TRY: u64 = 64;

/// A game under way, as the table sees it.
#[derive(Clone, Debug, Default)]
pub(super) struct Game {
    /// In the order of their turns at the game's beginning.
    pub(super) pawns: Vec<u32>,
    /// The place among them of the pawn whose turn it is.
    pub(super) mover: usize,
    pub(super) shared: u8,
    pub(super) turns: u64,
    pub(super) rolls: u64,
}

impl Game {
    /// The pawns in the order of their next turns.
    pub(super) fn in_turn(&self) -> impl Iterator<Item = u32> {
        let (earlier, later) = self.pawns.split_at(self.mover);
        later.iter().chain(earlier).copied()
    }
}

pub(super) struct Lookout<'a, R: Rules> {
    table: &'a Moves,
    legend: &'a Legend<R>,
    chooser: &'a Chooser<'a, R>,
    limits: RollLimits,
    proofs: Proofs<'a, R>,
    state: State<R>,
}

impl<'a, R: Rules> Lookout<'a, R> {
    pub(super) fn new(
        (table, legend): &'a (Moves, Legend<R>),
        chooser: &'a Chooser<'a, R>,
        limits: RollLimits,
    ) -> Self {
        let (proofs, state) = (Proofs::new(chooser.variant), chooser.first.clone());
        Self { table, legend, chooser, limits, proofs, state }
    }

    /// The rolls after which a game must first be [judged](Self::judge). Few games get so far.
    pub(super) fn first_due(&self) -> u64 {
        // Where pawns never meet, the outlooks already tell all that a search could.
        if !self.table.collides() && !self.table.shares() {
            return self.limits.rolls_per_game;
        }
        let per_pawn = 8 * u64::from(self.chooser.variant.board().size());
        (per_pawn * self.table.first.len() as u64).min(self.limits.rolls_per_game)
    }

    /// Stops a game that is `due`, or else sets when it is due again.
    #[cold]
    pub(super) fn judge(&mut self, game: &Game, due: &mut u64) -> Option<Ending> {
        let is_last = game.rolls >= self.limits.rolls_per_game;
        if is_last && self.limits.cuts_off {
            return Some(Ending::CutOff);
        }
        // Before the whole simulation fails, a longer search is worth its time.
        let tries = game.rolls / if is_last { 8 } else { ROLLS_PER_TRY };
        self.set_out(game);
        if self.proofs.cover(&self.state, self.chooser.consulted(), tries) {
            return Some(Ending::Stalemate);
        }
        *due = due.saturating_mul(4).min(self.limits.rolls_per_game);
        is_last.then_some(Ending::CutOff)
    }

    fn set_out(&mut self, game: &Game) {
        let mask = self.table.cell_mask;
        let parts = |pawn: u32| match self.table.collides() {
            true => (pawn & mask, pawn / (mask + 1)),
            false => self.legend.pawns()[pawn as usize],
        };
        let seat = self.chooser.first.current_seat().unwrap_or(0) + game.mover;
        let pawns = Vec::from_iter(game.in_turn().map(parts));
        self.legend.set_out(&mut self.state, seat, &pawns, game.shared);
    }
}
