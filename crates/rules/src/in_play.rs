//! The cells on which a pawn is still in play: all but the goal.

use std::hint::cold_path;

use ladders_board::Board;

use crate::StepError;

/// Whether `cell` is on the board, and is not the goal.
#[inline(always)]
pub(crate) fn is_in_play(board: &Board, cell: u32) -> bool {
    if (board.start()..board.goal()).contains(&cell) {
        return true;
    }
    // Most boards have no cell past the goal, and should not pay for a second test.
    cold_path();
    cell > board.goal() && cell <= board.size()
}

/// The highest such cell.
pub(crate) fn last_in_play(board: &Board) -> u32 {
    board.size() - u32::from(!board.has_early_goal())
}

/// Checks a cell that a policy names for a landing, which may be the goal.
#[inline]
pub(crate) fn check_landing(
    board: &Board,
    cell: u32,
    policy: impl FnOnce() -> String,
) -> Result<u32, StepError> {
    if board.contains(cell) {
        return Ok(cell);
    }
    Err(StepError::BadCell { policy: policy(), cell, first: board.start(), last: board.size() })
}

/// Checks a cell on which a policy puts a pawn down. That cannot finish it, so the goal is refused.
#[inline]
pub(crate) fn check_put(
    board: &Board,
    cell: u32,
    policy: impl FnOnce() -> String,
) -> Result<u32, StepError> {
    if is_in_play(board, cell) {
        return Ok(cell);
    }
    let (first, last) = (board.start(), last_in_play(board));
    Err(StepError::BadCell { policy: policy(), cell, first, last })
}
