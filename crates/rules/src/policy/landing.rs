use ladders_board::{Board, Jump};

use crate::built_in::SpecialCells;

/// Where a pawn has come down, for a [`HouseRule`](crate::HouseRule) to read and change.
#[derive(Debug)]
pub struct Landing<'a> {
    board: &'a Board,
    special_cells: &'a SpecialCells,
    /// The start of the jump that was taken, or else `cell`.
    before_jump: u32,
    cell: u32,
    chosen_effect: Option<Effect>,
}

/// What a landing does to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Nothing: the doubles policy decides who rolls next.
    None,
    /// The player rolls again.
    RollAgain,
    /// The turn ends, whatever was rolled, and the player loses their next one.
    SkipTurn,
}

impl<'a> Landing<'a> {
    #[inline]
    pub(crate) fn new(
        board: &'a Board,
        special_cells: &'a SpecialCells,
        landed: u32,
        jump: Option<Jump>,
    ) -> Self {
        let cell = jump.map_or(landed, Jump::to);
        Self { board, special_cells, before_jump: landed, cell, chosen_effect: None }
    }

    #[inline]
    pub(crate) fn has_chosen_effect(&self) -> bool {
        self.chosen_effect.is_some()
    }

    /// The effect for a pawn that is left on `cell`.
    #[inline]
    pub(crate) fn effect_on(&self, cell: u32) -> Effect {
        self.chosen_effect.unwrap_or_else(|| self.special_cells.effect_of(cell))
    }

    /// The cell where the pawn will rest.
    #[inline]
    pub fn cell(&self) -> u32 {
        self.cell
    }

    /// The snake or ladder that brought the pawn there, if one did.
    #[inline]
    pub fn jump(&self) -> Option<Jump> {
        (self.before_jump != self.cell).then_some(Jump::new(self.before_jump, self.cell))
    }

    /// The effect that a rule has set, or else that of a skip or again cell where the pawn rests.
    #[inline]
    pub fn effect(&self) -> Effect {
        self.effect_on(self.cell)
    }

    /// Decides the effect, wherever the pawn rests. The goal has none.
    pub fn set_effect(&mut self, effect: Effect) {
        self.chosen_effect = Some(effect);
    }

    /// Leaves the pawn on the snake's head or at the ladder's foot.
    pub fn ignore_jump(&mut self) {
        self.cell = self.before_jump;
    }

    /// Puts the pawn on `cell`, and leaves it there even if a jump starts there. In `on_arrive` and
    /// `on_rest`, `go_to` does the same.
    pub fn move_to(&mut self, cell: u32) {
        (self.before_jump, self.cell) = (cell, cell);
    }

    /// Puts the pawn on `cell`, and takes any jump from it. Unlike a moment's `land_on`, it sets
    /// off no `on_arrive`.
    pub fn land_on(&mut self, cell: u32) {
        (self.before_jump, self.cell) = (cell, self.board.resolve(cell));
    }
}
