//! The states of a lone pawn, and their numbers.

use ladders_rules::internal::{Pawn, PawnMemory, SharedMemory, StateParts, Walk};
use ladders_rules::{Rules, State};
use rustc_hash::FxBuildHasher;

use crate::error::{AnalysisError, Result};
use crate::limits::Limits;

/// A lone pawn that is about to roll. The turns that it owes are on the edge that leads here.
pub(crate) struct Node<R: Rules> {
    pub(crate) cell: u32,
    pub(crate) memory: PawnMemory<R>,
    pub(crate) shared: SharedMemory<R>,
    pub(crate) streak: R::Streak,
}

impl<R: Rules> Node<R> {
    /// A pawn on `cell` about which nothing is remembered.
    pub(crate) fn fresh(cell: u32) -> Self {
        let (memory, shared, streak) = Default::default();
        Self { cell, memory, shared, streak }
    }

    /// The pawn of `seat`, as it will be when it next rolls.
    #[inline]
    pub(crate) fn of(state: &State<R>, seat: usize) -> Self {
        let Pawn { cell, memory, .. } = state.pawn(seat);
        let is_rolling = state.current_seat() == Some(seat);
        let streak = if is_rolling { state.streak().clone() } else { R::Streak::default() };
        Self { cell, memory, shared: state.shared().clone(), streak }
    }

    /// The pawn of each seat.
    pub(crate) fn all(state: &State<R>) -> impl Iterator<Item = Self> {
        (0..state.positions().len()).map(|seat| Self::of(state, seat))
    }

    /// Whether the rules remember nothing that outlasts the turn.
    #[inline]
    pub(crate) fn remembers_nothing(&self) -> bool {
        self.memory == Default::default() && self.shared == Default::default()
    }

    #[inline]
    pub(crate) fn is_fresh(&self) -> bool {
        self.remembers_nothing() && self.streak == R::Streak::default()
    }

    /// Makes this the pawn of the first seat, which is to roll.
    #[inline]
    pub(crate) fn load(&self, state: &mut State<R>) {
        state.set_pawn(0, Pawn { cell: self.cell, owed_turns: 0, memory: self.memory.clone() });
        state.set_shared(self.shared.clone());
        state.set_turn(0, self.streak.clone());
    }

    fn remembered(&self) -> (PawnMemory<R>, SharedMemory<R>, R::Streak) {
        (self.memory.clone(), self.shared.clone(), self.streak.clone())
    }
}

// Deriving this would ask it of the policies, too.
impl<R: Rules> Clone for Node<R> {
    fn clone(&self) -> Self {
        let (memory, shared, streak) = self.remembered();
        Self { cell: self.cell, memory, shared, streak }
    }
}

type Numbered<T> = Walk<T, FxBuildHasher>;

/// Numbers nodes as they are found: fresh ones by their cell, and only the others by a hash.
pub(crate) struct Nodes<R: Rules> {
    /// A node is kept as its cell and the number of what is remembered, which is 0 for nothing.
    walk: Numbered<(u32, u32)>,
    remembered: Numbered<(PawnMemory<R>, SharedMemory<R>, R::Streak)>,
    fresh: Vec<u32>,
}

const UNSEEN: u32 = u32::MAX;

impl<R: Rules> Nodes<R> {
    /// No nodes yet, on a board of so many `cells`.
    pub(crate) fn new(cells: u32, limits: Limits) -> Self {
        // Far more states than cells means a memory without bounds, which should fail quickly.
        let walk = Walk::new(limits.states().min(500_000 + 16 * cells));
        let mut remembered = Walk::new(u32::MAX);
        remembered.reach(&Default::default()).expect("there is room for one");
        Self { walk, remembered, fresh: vec![UNSEEN; cells as usize] }
    }

    /// The number of `node`, which joins the queue if it is new.
    #[inline(always)]
    pub(crate) fn reach(&mut self, node: Node<R>) -> Result<u32> {
        match self.fresh.get(node.cell as usize) {
            Some(&number) if number != UNSEEN && node.is_fresh() => Ok(number),
            _ => self.reach_slowly(node),
        }
    }

    fn reach_slowly(&mut self, node: Node<R>) -> Result<u32> {
        let number = match self.fresh.get_mut(node.cell as usize).filter(|_| node.is_fresh()) {
            Some(number) => self.walk.append(&(node.cell, 0)).inspect(|&new| *number = new),
            None => (self.remembered.reach(&node.remembered()))
                .and_then(|remembered| self.walk.reach(&(node.cell, remembered))),
        };
        number.map_err(AnalysisError::too_many)
    }

    pub(crate) fn number_of(&self, node: &Node<R>) -> Option<u32> {
        match self.fresh.get(node.cell as usize).filter(|_| node.is_fresh()) {
            Some(&number) => (number != UNSEEN).then_some(number),
            None => {
                self.walk.number_of(&(node.cell, self.remembered.number_of(&node.remembered())?))
            }
        }
    }

    /// The oldest node that has not been handed out.
    #[inline]
    pub(crate) fn expand(&mut self) -> Option<Node<R>> {
        self.walk.expand().map(|(number, _)| self.get(number as usize))
    }

    #[inline]
    pub(crate) fn get(&self, number: usize) -> Node<R> {
        let (cell, remembered) = self.walk.states()[number];
        let (memory, shared, streak) = self.remembered.states()[remembered as usize].clone();
        Node { cell, memory, shared, streak }
    }

    #[inline]
    pub(crate) fn cell(&self, number: usize) -> u32 {
        self.walk.states()[number].0
    }

    /// Frees the index of cells, for an owner that never asks [`Self::number_of`].
    pub(super) fn drop_index(&mut self) {
        self.fresh = Vec::new();
    }
}
