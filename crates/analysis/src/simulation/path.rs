//! Chooses the fastest way to play a variant.

use ladders_rules::{Rules, State, Variant};

use super::batch::{Batch, RollLimits};
use super::derive::Derived;
use super::draws::LANES;
use super::lanes::Lanes;
use super::stalemate::Hopeless;
use super::stepped::Stepper;
use super::strides::Strides;
use super::table::Table;
use super::{SimulationError, looked_up};

#[derive(Debug)]
pub(super) enum Path {
    Stepped,
    LookedUp(Table),
    Strides(Table, Strides),
    Lanes(Table, Lanes),
}

/// All that the batches of one simulation share.
pub(super) struct Plan<'a, R: Rules> {
    variant: &'a Variant<R>,
    first: &'a State<R>,
    hopeless: Hopeless<R>,
    pub(super) path: Path,
}

impl<'a, R: Rules> Plan<'a, R> {
    pub(super) fn new(variant: &'a Variant<R>, first: &'a State<R>, limits: RollLimits) -> Self {
        let (hopeless, path) = match Derived::new(variant, first) {
            Some(derived) => (Hopeless::of(&derived), Path::fastest(derived, limits)),
            None => (Hopeless::unknown(), Path::Stepped),
        };
        Self { variant, first, hopeless, path }
    }

    pub(super) fn play(&self, batch: &mut Batch) -> Result<(), SimulationError> {
        let stepper = Stepper::new(self.variant, &self.hopeless, batch);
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
    fn fastest<R: Rules>(derived: Derived<R>, limits: RollLimits) -> Self {
        let cells = derived.plain_cells();
        let table = derived.table;
        let collides = !table.rivals.is_empty();
        // Games side by side cannot each be stopped at an exact roll.
        if !limits.cuts_off {
            if let Some(strides) = Strides::new(&table) {
                return Self::Strides(table, strides);
            }
            // Lanes are slow to notice a stalemate, and a look-up sees it at once.
            let suits_lanes = match collides {
                true => table.first.iter().any(|&pawn| table.may_win(pawn)),
                false => (0..table.outlooks.len()).all(|state| table.may_win(state as u32)),
            };
            let lanes = cells.filter(|_| suits_lanes).and_then(|cells| Lanes::new(&table, cells));
            if let Some(lanes) = lanes {
                return Self::Lanes(table, lanes);
            }
        }
        if collides { Self::Stepped } else { Self::LookedUp(table) }
    }
}
