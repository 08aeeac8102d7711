//! Proves that a simulated game cannot end, and remembers the proof.

use std::cell::OnceCell;
use std::collections::HashSet;

use ladders_dice::Roll;
use ladders_rules::{Rules, State, Variant};

use super::derive::{Derived, Mover, seat_of};
use crate::ahead::{Ahead, Effort, look_ahead, rolls_to_try};

/// The most pawns, over all its states, that one search or the memory of them may hold.
const MAX_PAWNS: u64 = 400_000;

/// A search may try one roll for this many that the game has played, so it never dominates.
const ROLLS_PER_TRY: u64 = 8;

/// The pawns that cannot finish. A game with no others is a stalemate, however many its states.
pub(super) struct Hopeless<R: Rules>(HashSet<Mover<R::Memory, R::Streak>>);

impl<R: Rules> Hopeless<R> {
    pub(super) fn of(derived: &Derived<R>) -> Self {
        let numbered = derived.states.iter().zip(0..);
        let hopeless = numbered.filter(|&(_, number)| !derived.table.may_win(number));
        Self(hopeless.map(|(pawn, _)| pawn.clone()).collect())
    }

    pub(super) fn unknown() -> Self {
        Self(HashSet::new())
    }

    fn covers(&self, state: &State<R>) -> bool {
        (0..state.positions().len()).all(|seat| self.0.contains(&seat_of(state, seat)))
    }
}

/// The states known to have no win ahead.
pub(super) struct Stalemates<'a, R: Rules> {
    variant: &'a Variant<R>,
    hopeless: &'a Hopeless<R>,
    /// `None` for dice with too many outcomes to try.
    rolls: OnceCell<Option<Vec<Roll>>>,
    known: HashSet<State<R>>,
}

impl<'a, R: Rules> Stalemates<'a, R> {
    pub(super) fn new(variant: &'a Variant<R>, hopeless: &'a Hopeless<R>) -> Self {
        Self { variant, hopeless, rolls: OnceCell::new(), known: HashSet::new() }
    }

    /// Whether `state` is proved a stalemate, with effort in proportion to the rolls `played`.
    pub(super) fn includes(&mut self, state: &State<R>, played: u64) -> bool {
        if self.hopeless.covers(state) || self.known.contains(state) {
            return true;
        }
        let room = MAX_PAWNS / state.positions().len() as u64;
        let Ahead::NoHope(walk) = self.look_ahead(state, played / ROLLS_PER_TRY, room) else {
            return false;
        };
        if (self.known.len() as u64) < room {
            self.known.extend(walk.states().iter().cloned());
        }
        true
    }

    fn look_ahead(&self, from: &State<R>, tries: u64, room: u64) -> Ahead<R> {
        if tries == 0 {
            return Ahead::Unknown;
        }
        let Some(rolls) = self.rolls.get_or_init(|| rolls_to_try(self.variant)) else {
            return Ahead::Unknown;
        };
        let states = (tries / rolls.len() as u64).clamp(1, room) as usize;
        let effort = Effort { steps: states * rolls.len(), states };
        look_ahead(self.variant, rolls, from, effort, |_| false)
    }
}
