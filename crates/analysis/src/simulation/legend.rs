//! What the numbers in a table of moves stand for.

use ladders_rules::internal::{Pawn, PawnMemory, SharedMemory, StateParts, Walk};
use ladders_rules::{Rules, State};
use rustc_hash::FxBuildHasher;

use crate::chain::Node;
use crate::error::{AnalysisError, Result};

type Numbered<T> = Walk<T, FxBuildHasher>;

/// All of a pawn but its cell: its memory, its streak and the turns that it owes. Where it shares
/// the table's memory with nobody, that is here too.
type Mind<R, Streak> = (PawnMemory<R>, Streak, u8, SharedMemory<R>);

/// Numbers pawns and shared memories as they are found.
pub(super) struct Legend<R: Rules> {
    /// The cell of each pawn, and the number of its mind.
    pawns: Numbered<(u32, u32)>,
    minds: Numbered<Mind<R, R::Streak>>,
    shared: Numbered<SharedMemory<R>>,
    is_alone: bool,
}

impl<R: Rules> Legend<R> {
    /// Room for so many `pawns`. The shared memory of `first` has the number 0.
    pub(super) fn new(first: &State<R>, pawns: u32) -> Result<Self> {
        let mut legend = Self {
            pawns: Walk::new(pawns),
            minds: Walk::new(pawns),
            shared: Walk::new(1 << u8::BITS),
            is_alone: first.positions().len() == 1,
        };
        legend.reach_shared(first.shared())?;
        Ok(legend)
    }

    pub(super) fn pawns(&self) -> &[(u32, u32)] {
        self.pawns.states()
    }

    pub(super) fn minds(&self) -> usize {
        self.minds.states().len()
    }

    pub(super) fn shared_memories(&self) -> usize {
        self.shared.states().len()
    }

    /// The number of the pawn that is `node` once it has lost the `owed` turns.
    pub(super) fn reach(&mut self, node: Node<R>, owed: u8) -> Result<u32> {
        let own = if self.is_alone { node.shared } else { Default::default() };
        let mind = self.minds.reach(&(node.memory, node.streak, owed, own));
        self.reach_with_mind(node.cell, mind.map_err(AnalysisError::too_many)?)
    }

    pub(super) fn reach_with_mind(&mut self, cell: u32, mind: u32) -> Result<u32> {
        self.pawns.reach(&(cell, mind)).map_err(AnalysisError::too_many)
    }

    pub(super) fn reach_shared(&mut self, shared: &SharedMemory<R>) -> Result<u8> {
        let shared = if self.is_alone { &Default::default() } else { shared };
        self.shared.reach(shared).map(|number| number as u8).map_err(AnalysisError::too_many)
    }

    /// Whether a pawn with this `mind` can be waiting while another rolls.
    pub(super) fn may_wait(&self, mind: u32) -> bool {
        self.minds.states()[mind as usize].1 == Default::default()
    }

    /// The node of a pawn beside this `shared` memory, and the turns that it owes.
    pub(super) fn node(&self, (cell, mind): (u32, u32), shared: usize) -> (Node<R>, u8) {
        let (memory, streak, owed, own) = self.minds.states()[mind as usize].clone();
        let shared = if self.is_alone { own } else { self.shared.states()[shared].clone() };
        (Node { cell, memory, shared, streak }, owed)
    }

    /// Sets out `pawns` in the order of their turns, from that of the seat whose turn it is. If
    /// that seat has a turn to lose, play passes on as it would.
    pub(super) fn set_out(
        &self,
        state: &mut State<R>,
        seat: usize,
        pawns: &[(u32, u32)],
        shared: u8,
    ) {
        let mut pawns = Vec::from_iter(pawns.iter().map(|&pawn| self.node(pawn, shared.into())));
        let (players, mut place) = (pawns.len(), 0);
        while let (_, owed @ 1..) = &mut pawns[place] {
            *owed -= 1;
            place = (place + 1) % players;
        }
        state.set_shared(pawns[place].0.shared.clone());
        state.set_turn((seat + place) % players, pawns[place].0.streak.clone());
        for (place, (Node { cell, memory, .. }, owed_turns)) in pawns.into_iter().enumerate() {
            state.set_pawn((seat + place) % players, Pawn { cell, owed_turns, memory });
        }
    }
}
