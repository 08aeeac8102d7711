use ladders_board::Board;

use crate::in_play::is_in_play;
use crate::{Effect, RuleFault};

/// The skip cells and the again cells, each sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpecialCells {
    pub(crate) skip: Vec<u32>,
    pub(crate) again: Vec<u32>,
}

impl SpecialCells {
    #[inline]
    pub(crate) fn effect_of(&self, cell: u32) -> Effect {
        if self.skip.binary_search(&cell).is_ok() {
            Effect::SkipTurn
        } else if self.again.binary_search(&cell).is_ok() {
            Effect::RollAgain
        } else {
            Effect::None
        }
    }

    pub(crate) fn faults(&self, board: &Board) -> Vec<RuleFault> {
        let (start, goal, last) = (board.start(), board.goal(), board.size());
        let mut faults = Vec::new();
        for cell in super::sorted_set(self.skip.iter().chain(&self.again).copied()) {
            if cell == start || !is_in_play(board, cell) {
                faults.push(match board.has_early_goal() {
                    true => RuleFault::CellNotInPlay { cell, first: start + 1, last },
                    false => RuleFault::CellOutOfRange { cell, start, goal },
                });
            }
            if let Some(jump) = board.jump_from(cell) {
                faults.push(RuleFault::CellOnJump { cell, jump });
            }
            if self.skip.binary_search(&cell).is_ok() && self.again.binary_search(&cell).is_ok() {
                faults.push(RuleFault::SkipAndAgain { cell });
            }
        }
        faults
    }
}
