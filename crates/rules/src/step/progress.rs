//! A roll while it is being played.

use ladders_board::{Board, Jump};
use ladders_dice::Roll;

use crate::in_play::check_landing;
use crate::{Context, Move, OvershootPolicy, StepError};

/// What the rules have decided about the mover so far. None of it is in the state yet.
///
/// It owns nothing, so the compiler can keep it in registers. The rest is in the `Journal`.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) from: u32,
    pub(crate) cell: u32,
    /// A blank until the throw. An `Option` would not stay in registers.
    pub(crate) roll: Roll,
    pub(crate) is_thrown: bool,
    pub(crate) steps: i32,
    pub(crate) stays: bool,
    /// At a landing, the jump that is about to be taken. Later, the one that led to `cell`.
    pub(crate) jump: Option<Jump>,
    /// Set by a move that ends the present landing.
    pub(crate) sequel: Option<Sequel>,
    pub(crate) again: Option<bool>,
    pub(crate) skip: u8,
}

/// What follows a move at a landing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    Lands,
    Rests,
}

/// How a walk by the present steps ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walked {
    Landed,
    Bounced,
    NotAtAll,
}

impl Progress {
    #[inline(always)]
    pub(crate) fn new(from: u32) -> Self {
        Self {
            from,
            cell: from,
            roll: Roll::with_blanks(&[0]).expect("one face is a roll"),
            is_thrown: false,
            steps: 0,
            stays: false,
            jump: None,
            sequel: None,
            again: None,
            skip: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn context<'a>(&self, board: &'a Board) -> Context<'a> {
        let target = self.cell.saturating_add_signed(self.steps);
        Context { board, roll: self.roll, from: self.from, target }
    }

    /// Moves the pawn by its steps. Every walk comes through here, so none leaves the board.
    #[inline(always)]
    pub(crate) fn walk<O: OvershootPolicy + ?Sized>(
        &mut self,
        board: &Board,
        overshoot: &O,
    ) -> Result<Walked, StepError> {
        let (cx, last) = (self.context(board), board.size());
        if cx.target <= last {
            self.cell = cx.target.max(board.start());
            return Ok(Walked::Landed);
        }
        let Move::To(cell) = overshoot.resolve(&cx) else { return Ok(Walked::NotAtAll) };
        self.cell = check_landing(board, cell, || overshoot.name())?;
        if cell == last {
            return Ok(Walked::Landed);
        }
        self.steps = -self.steps;
        Ok(Walked::Bounced)
    }
}
