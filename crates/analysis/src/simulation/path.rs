//! Chooses the fastest way to play a variant.

use ladders_rules::Rules;
use pulp::Arch;
use rand_core::Rng;

use super::batch::{Batch, RollLimits};
use super::chooser::Chooser;
use super::lanes::Lanes;
use super::legend::Legend;
use super::lookout::Lookout;
use super::moves::Moves;
use super::row::LANES;
use super::stepped::Stepper;
use super::strides::Strides;
use super::{SimulationError, looked_up};
use crate::vectors::with_vectors;

/// The most entries that a table is made with.
const MAX_ENTRIES: u64 = 1 << 23;

/// The table, packed for playing many games at once.
#[derive(Debug)]
pub(super) enum SideBySide {
    Strides(Strides),
    Lanes(Lanes),
}

/// All that the batches of one simulation share.
pub(super) struct Plan<'a, R: Rules> {
    chooser: &'a Chooser<'a, R>,
    pub(super) table: Option<(Moves, Legend<R>)>,
    pub(super) side_by_side: Option<SideBySide>,
    /// The vector instructions to use. All arithmetic is on integers, so they change no result.
    pub(super) instructions: Arch,
}

impl<'a, R: Rules> Plan<'a, R> {
    pub(super) fn new(chooser: &'a Chooser<'a, R>, limits: RollLimits) -> Self {
        // An entry takes as much work as a roll, so a budget for rolls bounds the table too.
        let most_entries = limits.rolls_in_all.map_or(MAX_ENTRIES, |most| most.min(MAX_ENTRIES));
        let table = Moves::new(chooser, most_entries as usize);
        // Games side by side cannot each be stopped at an exact roll.
        let side_by_side = table.as_ref().filter(|_| !limits.cuts_off).and_then(|(table, _)| {
            let strides = Strides::new(table).map(SideBySide::Strides);
            strides.or_else(|| Lanes::new(table).map(SideBySide::Lanes))
        });
        Self { chooser, table, side_by_side, instructions: Arch::new() }
    }

    pub(super) fn play(&self, batch: &mut Batch) -> Result<(), SimulationError> {
        let (seed, fills_lanes) = (batch.rng.next_u64(), batch.games >= LANES as u64 / 4);
        // Released figures rest on the dice that a small sample of colliding pawns is stepped with.
        let is_small_sample = batch.limits.rolls_in_all.is_some() && !fills_lanes;
        let is_stepped = |table: &Moves| is_small_sample && table.collides() && !table.may_stall();
        let Some(known @ (table, _)) = self.table.as_ref().filter(|known| !is_stepped(&known.0))
        else {
            return Stepper::new(self.chooser, seed, u64::MAX).play(batch);
        };
        let lookout = &mut Lookout::new(known, self.chooser, batch.limits);
        with_vectors(
            self.instructions,
            #[inline(always)]
            || match self.side_by_side.as_ref().filter(|_| fills_lanes) {
                Some(SideBySide::Strides(strides)) => strides.play(batch),
                Some(SideBySide::Lanes(lanes)) => lanes.play(table, lookout, batch),
                None => looked_up::play(table, lookout, batch),
            },
        )
    }
}
