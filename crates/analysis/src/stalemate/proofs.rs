//! Proves that a simulated game cannot end, and remembers the proof.

use std::cell::OnceCell;
use std::collections::HashSet;

use ladders_rules::internal::Explore;
use ladders_rules::{Rules, State};

use super::Stalemate;
use super::search::{Ahead, effort, look_ahead};
use crate::strategy::Guide;

/// The most pawns, over all its states, that one search or the memory of them may hold.
const MAX_PAWNS: u64 = 400_000;

/// A search may try one roll for this many that the game has played, so it never dominates.
const ROLLS_PER_TRY: u64 = 8;

/// The states known to have no win ahead.
pub(crate) struct Proofs<'a, R: Rules> {
    stalemate: &'a Stalemate<R>,
    /// The outcomes of the dice; 0 if they are too many to try.
    rolls: OnceCell<usize>,
    known: HashSet<State<R>>,
}

impl<'a, R: Rules> Proofs<'a, R> {
    pub(crate) fn new(stalemate: &'a Stalemate<R>) -> Self {
        Self { stalemate, rolls: OnceCell::new(), known: HashSet::new() }
    }

    /// Whether `state` is proved a stalemate, with effort in proportion to the rolls `played`.
    pub(crate) fn cover(&mut self, state: &State<R>, played: u64) -> bool {
        if self.stalemate.is_plain_from(state) || self.known.contains(state) {
            return true;
        }
        let (variant, tries) = (&self.stalemate.variant, played / ROLLS_PER_TRY);
        let count = || variant.distinct_rolls().map_or(0, |rolls| rolls.len());
        let Some(rolls @ 1..) = (tries > 0).then(|| *self.rolls.get_or_init(count)) else {
            return false;
        };
        let room = MAX_PAWNS / state.positions().len() as u64;
        let states = (tries / rolls as u64).clamp(1, room) as usize;
        let effort = effort(states * rolls).with_states(states as u32);
        let Ahead::NoHope(walk) = look_ahead(variant, state, &Guide::Random, effort, |_| false)
        else {
            return false;
        };
        if (self.known.len() as u64) < room {
            self.known.extend(walk.states().iter().cloned());
        }
        true
    }
}
