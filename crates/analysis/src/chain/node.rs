use std::hash::{Hash, Hasher};

use ladders_rules::internal::{Pawn, PawnMemory, StateParts};
use ladders_rules::{Rules, State};

/// A lone pawn that is about to roll. The turns that it owes are on the edge that leads here.
pub(crate) struct Node<R: Rules> {
    pub(crate) cell: u32,
    pub(crate) memory: PawnMemory<R>,
    pub(crate) streak: R::Streak,
}

impl<R: Rules> Node<R> {
    /// A pawn on `cell` about which nothing is remembered.
    pub(crate) fn fresh(cell: u32) -> Self {
        Self { cell, memory: Default::default(), streak: Default::default() }
    }

    /// The pawn of `seat`, as it will be when it next rolls.
    #[inline]
    pub(crate) fn of(state: &State<R>, seat: usize) -> Self {
        let Pawn { cell, memory, .. } = state.pawn(seat);
        let is_rolling = state.current_seat() == Some(seat);
        let streak = if is_rolling { state.streak().clone() } else { R::Streak::default() };
        Self { cell, memory, streak }
    }

    /// The pawn of each seat.
    pub(crate) fn all(state: &State<R>) -> impl Iterator<Item = Self> {
        (0..state.positions().len()).map(|seat| Self::of(state, seat))
    }

    #[inline]
    pub(crate) fn is_fresh(&self) -> bool {
        *self == Self::fresh(self.cell)
    }

    /// Makes this the pawn of the first seat, which is to roll.
    #[inline]
    pub(crate) fn load(&self, state: &mut State<R>) {
        state.set_pawn(0, Pawn { cell: self.cell, owed_turns: 0, memory: self.memory.clone() });
        state.set_turn(0, self.streak.clone());
    }

    fn parts(&self) -> (u32, &PawnMemory<R>, &R::Streak) {
        (self.cell, &self.memory, &self.streak)
    }
}

// Deriving these would ask them of the policies, too.
impl<R: Rules> Clone for Node<R> {
    fn clone(&self) -> Self {
        Self { cell: self.cell, memory: self.memory.clone(), streak: self.streak.clone() }
    }
}

impl<R: Rules> PartialEq for Node<R> {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl<R: Rules> Eq for Node<R> {}

impl<R: Rules> Hash for Node<R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.parts().hash(hasher);
    }
}
