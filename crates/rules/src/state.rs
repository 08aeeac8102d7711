use std::fmt;
use std::hash::{Hash, Hasher};

use crate::moment::Decks;
use crate::rules::Sealed;
use crate::turn_order::TurnOrder;
use crate::written::Counters;
use crate::{RuleSet, Rules};

/// All that decides how a game goes on: the pawns, whose turn it is, and what the policies
/// remember. It holds no names or history, so equal states have equal futures.
///
/// [`Variant::start`](crate::Variant::start) makes one, and
/// [`Variant::step`](crate::Variant::step) changes it.
pub struct State<R: Rules = RuleSet> {
    pub(crate) positions: Vec<u32>,
    memories: Vec<R::Memory>,
    table_memories: Vec<R::TableMemory>,
    /// Empty unless written rules keep a counter for each player.
    counters: Vec<Counters>,
    pub(crate) shared: SharedMemory<R>,
    pub(crate) streak: R::Streak,
    pub(crate) order: TurnOrder,
    /// Cards change no rule, so states that differ only here are equal.
    pub(crate) decks: Decks,
}

/// All that the rules remember about one seat. The default is how a game begins.
pub type PawnMemory<R> = (<R as Sealed>::Memory, <R as Sealed>::TableMemory, Counters);

/// All that the rules remember about the table. The default is how a game begins.
pub type SharedMemory<R> = (<R as Sealed>::Shared, Counters);

/// What makes two states equal.
type Parts<'a, R> = (
    &'a [u32],
    &'a [<R as Sealed>::Memory],
    &'a [<R as Sealed>::TableMemory],
    &'a [Counters],
    &'a SharedMemory<R>,
    &'a <R as Sealed>::Streak,
    &'a TurnOrder,
);

/// One seat's share of a [`State`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "not public API")]
pub struct Pawn<M> {
    pub cell: u32,
    pub owed_turns: u8,
    pub memory: M,
}

/// A copy of all that the rules may change in one seat's roll.
pub(crate) struct Memories<R: Rules> {
    pub(crate) house: R::Memory,
    pub(crate) table: R::TableMemory,
    pub(crate) shared: R::Shared,
    pub(crate) counters: Counters,
    pub(crate) shared_counters: Counters,
}

impl<R: Rules> State<R> {
    pub(crate) fn new(positions: Vec<u32>, has_counters: bool) -> Self {
        let seats = positions.len();
        Self {
            positions,
            memories: vec![Default::default(); seats],
            table_memories: vec![Default::default(); seats],
            counters: vec![Counters::default(); if has_counters { seats } else { 0 }],
            shared: Default::default(),
            streak: Default::default(),
            order: TurnOrder::new(seats),
            decks: Decks::default(),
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

    /// How many turns each seat has still to lose.
    #[inline]
    pub fn owed_turns(&self) -> &[u8] {
        &self.order.owed_turns
    }

    /// What the house rule remembers about each seat.
    #[inline]
    pub fn memories(&self) -> &[R::Memory] {
        &self.memories
    }

    /// What the table rule remembers about each seat.
    pub fn table_memories(&self) -> &[R::TableMemory] {
        &self.table_memories
    }

    /// What the table rule remembers about the table.
    pub fn shared_memory(&self) -> &R::Shared {
        &self.shared.0
    }

    #[inline]
    pub(crate) fn counters_of(&self, seat: usize) -> Counters {
        self.counters.get(seat).copied().unwrap_or_default()
    }

    /// Only written rules have counters, so without `WRITTEN` they are left alone.
    #[inline(always)]
    pub(crate) fn memories_of<const WRITTEN: bool>(&self, seat: usize) -> Memories<R> {
        Memories {
            house: self.memories[seat].clone(),
            table: self.table_memories[seat].clone(),
            shared: self.shared.0.clone(),
            counters: if WRITTEN { self.counters_of(seat) } else { Counters::default() },
            shared_counters: self.shared.1,
        }
    }

    #[inline(always)]
    pub(crate) fn set_memories<const WRITTEN: bool>(&mut self, seat: usize, memories: Memories<R>) {
        self.memories[seat] = memories.house;
        self.table_memories[seat] = memories.table;
        self.shared.0 = memories.shared;
        if WRITTEN {
            self.set_counters(seat, memories.counters);
            self.shared.1 = memories.shared_counters;
        }
    }

    #[inline]
    fn set_counters(&mut self, seat: usize, counters: Counters) {
        match self.counters.get_mut(seat) {
            Some(kept) => *kept = counters,
            None if counters == Counters::default() => {}
            None => self.begin_counting(seat, counters),
        }
    }

    /// The state was made by a variant that keeps no counters.
    #[cold]
    fn begin_counting(&mut self, seat: usize, counters: Counters) {
        self.counters.resize(self.positions.len(), Counters::default());
        self.counters[seat] = counters;
    }

    fn parts(&self) -> Parts<'_, R> {
        let Self { positions, memories, table_memories, counters, shared, streak, order, .. } =
            self;
        (positions, memories, table_memories, counters, shared, streak, order)
    }
}

/// Takes states apart and puts them together, for the analyser. Nothing here is checked.
#[allow(missing_docs, reason = "not public API")]
pub trait StateParts<R: Rules> {
    fn pawn(&self, seat: usize) -> Pawn<PawnMemory<R>>;
    fn set_pawn(&mut self, seat: usize, pawn: Pawn<PawnMemory<R>>);
    fn shared(&self) -> &SharedMemory<R>;
    fn set_shared(&mut self, shared: SharedMemory<R>);
    fn streak(&self) -> &R::Streak;
    fn set_turn(&mut self, seat: usize, streak: R::Streak);
}

impl<R: Rules> StateParts<R> for State<R> {
    #[inline]
    fn pawn(&self, seat: usize) -> Pawn<PawnMemory<R>> {
        let (house, table) = (self.memories[seat].clone(), self.table_memories[seat].clone());
        let memory = (house, table, self.counters_of(seat));
        Pawn { cell: self.positions[seat], owed_turns: self.order.owed_turns[seat], memory }
    }

    #[inline(always)]
    fn set_pawn(&mut self, seat: usize, pawn: Pawn<PawnMemory<R>>) {
        let (house, table, counters) = pawn.memory;
        self.positions[seat] = pawn.cell;
        self.order.owed_turns[seat] = pawn.owed_turns;
        (self.memories[seat], self.table_memories[seat]) = (house, table);
        self.set_counters(seat, counters);
    }

    #[inline]
    fn shared(&self) -> &SharedMemory<R> {
        &self.shared
    }

    #[inline]
    fn set_shared(&mut self, shared: SharedMemory<R>) {
        self.shared = shared;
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

// Derived impls would need the policies to have these traits, too.
impl<R: Rules> Clone for State<R> {
    fn clone(&self) -> Self {
        let mut copy = Self::new(Vec::new(), false);
        copy.clone_from(self);
        copy
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.positions.clone_from(&source.positions);
        self.memories.clone_from(&source.memories);
        self.table_memories.clone_from(&source.table_memories);
        self.counters.clone_from(&source.counters);
        self.shared.clone_from(&source.shared);
        self.streak.clone_from(&source.streak);
        self.order.current = source.order.current;
        self.order.owed_turns.clone_from(&source.order.owed_turns);
        self.decks.clone_from(&source.decks);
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
