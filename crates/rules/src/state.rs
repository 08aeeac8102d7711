use std::fmt;
use std::hash::{Hash, Hasher};

use crate::turn_order::TurnOrder;
use crate::{RuleSet, Rules};

/// All that decides how a game goes on: the pawns, whose turn it is, and what the policies
/// remember. It holds no names, counters or history, so equal states have equal futures.
///
/// [`Variant::start`](crate::Variant::start) makes one, and
/// [`Variant::step`](crate::Variant::step) changes it.
pub struct State<R: Rules = RuleSet> {
    pub(crate) positions: Vec<u32>,
    pub(crate) memories: Vec<R::Memory>,
    pub(crate) streak: R::Streak,
    pub(crate) order: TurnOrder,
}

/// One seat's share of a [`State`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "not public API")]
pub struct Pawn<M> {
    pub cell: u32,
    pub owes_turn: bool,
    pub memory: M,
}

impl<R: Rules> State<R> {
    pub(crate) fn new(positions: Vec<u32>) -> Self {
        Self {
            memories: vec![R::Memory::default(); positions.len()],
            streak: R::Streak::default(),
            order: TurnOrder::new(positions.len()),
            positions,
        }
    }

    /// The cell of each seat's pawn.
    #[inline]
    pub fn positions(&self) -> &[u32] {
        &self.positions
    }

    /// The seat that rolls next, from 0, or `None` once the game is over.
    #[inline]
    pub fn current_seat(&self) -> Option<usize> {
        self.order.current
    }

    /// What the house rule remembers about each seat.
    #[inline]
    pub fn memories(&self) -> &[R::Memory] {
        &self.memories
    }

    fn parts(&self) -> (&[u32], &[R::Memory], &R::Streak, &TurnOrder) {
        (&self.positions, &self.memories, &self.streak, &self.order)
    }
}

/// Takes states apart and puts them together, for the analyser. Nothing here is checked.
#[allow(missing_docs, reason = "not public API")]
pub trait StateParts<R: Rules> {
    fn pawn(&self, seat: usize) -> Pawn<R::Memory>;
    fn set_pawn(&mut self, seat: usize, pawn: Pawn<R::Memory>);
    fn streak(&self) -> &R::Streak;
    fn set_turn(&mut self, seat: usize, streak: R::Streak);
}

impl<R: Rules> StateParts<R> for State<R> {
    #[inline]
    fn pawn(&self, seat: usize) -> Pawn<R::Memory> {
        let (cell, owes_turn) = (self.positions[seat], self.order.owes_turn[seat]);
        Pawn { cell, owes_turn, memory: self.memories[seat].clone() }
    }

    #[inline]
    fn set_pawn(&mut self, seat: usize, pawn: Pawn<R::Memory>) {
        self.positions[seat] = pawn.cell;
        self.order.owes_turn[seat] = pawn.owes_turn;
        self.memories[seat] = pawn.memory;
    }

    #[inline]
    fn streak(&self) -> &R::Streak {
        &self.streak
    }

    #[inline]
    fn set_turn(&mut self, seat: usize, streak: R::Streak) {
        self.order.current = Some(seat);
        self.streak = streak;
    }
}

// Deriving these would ask them of the policies, too.
impl<R: Rules> Clone for State<R> {
    fn clone(&self) -> Self {
        Self {
            positions: self.positions.clone(),
            memories: self.memories.clone(),
            streak: self.streak.clone(),
            order: self.order.clone(),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.positions.clone_from(&source.positions);
        self.memories.clone_from(&source.memories);
        self.streak.clone_from(&source.streak);
        self.order.current = source.order.current;
        self.order.owes_turn.clone_from(&source.order.owes_turn);
    }
}

impl<R: Rules> PartialEq for State<R> {
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl<R: Rules> Eq for State<R> {}

impl<R: Rules> Hash for State<R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.parts().hash(hasher);
    }
}

impl<R: Rules> fmt::Debug for State<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State")
            .field("positions", &self.positions)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}
