//! Proves that a simulated game cannot end, and remembers the proof.

use ladders_rules::{Rules, State, Variant};
use rustc_hash::FxHashSet;

use super::search::{Ahead, effort, look_ahead};
use crate::strategy::Guide;

/// The most pawns, over all its states, that one search or the memory of them may hold.
const MAX_PAWNS: usize = 400_000;

/// A search of fewer rolls would cost more to set up than it could find.
const FEWEST_TRIES: u64 = 32;

/// The states known to have no win ahead.
pub(crate) struct Proofs<'a, R: Rules> {
    variant: &'a Variant<R>,
    known: FxHashSet<State<R>>,
}

impl<'a, R: Rules> Proofs<'a, R> {
    pub(crate) fn new(variant: &'a Variant<R>) -> Self {
        Self { variant, known: FxHashSet::default() }
    }

    /// Whether `state` is proved a stalemate by so many `tries` of a roll. Without a `guide`,
    /// players may choose anything.
    pub(crate) fn cover(&mut self, state: &State<R>, guide: Option<&Guide<R>>, tries: u64) -> bool {
        if self.known.contains(state) {
            return true;
        }
        if tries < FEWEST_TRIES {
            return false;
        }
        let room = MAX_PAWNS / state.positions().len();
        let effort = effort(tries as usize).with_states(tries.min(room as u64) as u32);
        let guide = guide.unwrap_or(&Guide::Random);
        let Ahead::NoHope(walk) = look_ahead(self.variant, state, guide, effort, |_| false) else {
            return false;
        };
        if self.known.len() < room {
            self.known.extend(walk.states().iter().cloned());
        }
        true
    }
}
