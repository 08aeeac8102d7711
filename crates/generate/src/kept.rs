//! What a search leaves as it is.

use ladders_analysis::{Limits, Solo, Strategy};
use ladders_board::Jump;
use ladders_rules::internal::cells_singled_out;
use ladders_rules::{Rules, Variant};

use crate::GenerateError;

/// The cells that no new jump may touch, and the jumps that start on them.
#[derive(Debug)]
pub(crate) struct Kept {
    /// In ascending order.
    cells: Vec<u32>,
    pub(crate) jumps: Vec<Jump>,
}

impl Kept {
    /// The `chosen` cells of `variant`, and those that its written rules single out.
    pub(crate) fn new<R: Rules>(variant: &Variant<R>, chosen: &[u32]) -> Self {
        let mut cells = cells_singled_out(variant.rules().built_in().written_rules());
        cells.extend(chosen);
        cells.sort_unstable();
        cells.dedup();
        let board = variant.board();
        let jumps = cells.iter().filter_map(|&cell| board.jump_from(cell)).collect();
        Self { cells, jumps }
    }

    pub(crate) fn has_cell(&self, cell: u32) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// `variant` with the kept jumps and these `new` ones, which must leave it valid.
    pub(crate) fn with<R: Rules>(&self, variant: &Variant<R>, new: &[Jump]) -> Variant<R> {
        let board = variant.board().with_jumps(self.jumps.iter().chain(new).copied());
        let variant = variant.clone().with_board(board.expect("a draft is always valid"));
        variant.expect("no jump starts on a special cell")
    }

    /// Fails if the rules hold a lone pawn for ever on a kept cell, where no snake can free it.
    pub(crate) fn refuse_traps<R: Rules>(
        &self,
        variant: &Variant<R>,
        strategy: Strategy,
    ) -> Result<(), GenerateError> {
        /// Each takes an analysis. A trap that is passed over only makes the search fail later.
        const MOST_TRIED: usize = 16;
        if self.cells.is_empty() {
            return Ok(());
        }
        let bare = self.with(variant, &[]);
        let dead_ends = |cell| {
            let solo = Solo::following(&bare, cell, strategy, Limits::default());
            solo.map(|solo| solo.dead_ends()).unwrap_or_default()
        };
        let start = variant.board().start();
        let suspects = dead_ends(start).into_iter().filter(|&cell| self.has_cell(cell));
        let trap = suspects.rev().take(MOST_TRIED).filter(|&cell| dead_ends(cell) == [cell]).min();
        trap.map_or(Ok(()), |cell| Err(GenerateError::Trap { cell }))
    }
}
