//! Chooses the fastest way to play a variant.

use ladders_rules::{Rules, State, Variant};
use rand_core::Rng;

use super::batch::{Batch, RollLimits};
use super::draws::LANES;
use super::lanes::Lanes;
use super::moves::Moves;
use super::stepped::Stepper;
use super::strides::Strides;
use super::{SimulationError, looked_up};
use crate::chain::{Node, Outlook};
use crate::limits::Budget;
use crate::{Limits, Stalemate};

/// The most rolls from all states that a table is made for.
const MAX_ENTRIES: usize = 1 << 23;

#[derive(Debug)]
pub(super) enum Path {
    Stepped,
    LookedUp(Moves),
    Strides(Moves, Strides),
    Lanes(Moves, Lanes),
}

/// All that the batches of one simulation share.
pub(super) struct Plan<'a, R: Rules> {
    variant: &'a Variant<R>,
    first: &'a State<R>,
    stalemate: Stalemate<R>,
    pub(super) path: Path,
}

impl<'a, R: Rules> Plan<'a, R> {
    pub(super) fn new(variant: &'a Variant<R>, first: &'a State<R>, limits: RollLimits) -> Self {
        // The bound on states finds out soon that a policy's memory has no end.
        let most = Limits::default().with_work((MAX_ENTRIES * Budget::STEP) as u64);
        let most = most.with_states(20_000 + 16 * variant.board().size());
        let stalemate = Stalemate::of_pawns(variant, Node::all(first).collect(), most);
        let collides = first.positions().len() > 1 && !variant.rules().is_independent();
        let table = stalemate.known.as_ref().and_then(|(pawn, meetings)| match collides {
            true if stalemate.is_plain_from(first) => None,
            true => Moves::new(pawn, Some(meetings.as_ref()?), first),
            false => Moves::new(pawn, None, first),
        });
        let path = table.map_or(Path::Stepped, |table| Path::fastest(table, limits));
        Self { variant, first, stalemate, path }
    }

    pub(super) fn play(&self, batch: &mut Batch) -> Result<(), SimulationError> {
        let stepper =
            Stepper::new(self.variant, &self.stalemate, batch.rng.next_u64(), batch.limits);
        let fills_lanes = batch.games >= LANES as u64 / 4;
        match &self.path {
            Path::Strides(_, strides) if fills_lanes => strides.play(batch),
            Path::Lanes(table, lanes) if fills_lanes => lanes.play(table, stepper, batch),
            Path::LookedUp(table) | Path::Strides(table, _) => looked_up::play(table, batch),
            Path::Lanes(table, _) if table.rivals.is_empty() => looked_up::play(table, batch),
            Path::Stepped | Path::Lanes(..) => stepper.play(self.first, batch),
        }
    }
}

impl Path {
    fn fastest(table: Moves, limits: RollLimits) -> Self {
        let collides = !table.rivals.is_empty();
        // Games side by side cannot each be stopped at an exact roll.
        if !limits.cuts_off {
            if let Some(strides) = Strides::new(&table) {
                return Self::Strides(table, strides);
            }
            // Lanes are slow to notice a stalemate, and a look-up sees it at once.
            let may_stall = table.outlooks.iter().any(|&outlook| outlook != Outlook::MayWin);
            if let Some(lanes) = Lanes::new(&table).filter(|_| collides || !may_stall) {
                return Self::Lanes(table, lanes);
            }
        }
        if collides { Self::Stepped } else { Self::LookedUp(table) }
    }
}
