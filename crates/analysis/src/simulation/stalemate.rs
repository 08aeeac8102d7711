//! Proves that a game cannot end, by trying every roll from every state that it can reach.

use std::cell::OnceCell;
use std::collections::HashSet;

use ladders_dice::Roll;
use ladders_rules::internal::Walk;
use ladders_rules::{Reason, Rules, State, Variant};

use super::derive::{Derived, Mover, seat_of};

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
    rolls: OnceCell<Option<Vec<(Roll, f64)>>>,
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
        let Some(walk) = self.walk_without_a_win(state, played / ROLLS_PER_TRY, room) else {
            return false;
        };
        if (self.known.len() as u64) < room {
            self.known.extend(walk.states().iter().cloned());
        }
        true
    }

    fn walk_without_a_win(&self, from: &State<R>, tries: u64, room: u64) -> Option<Walk<State<R>>> {
        if tries == 0 {
            return None;
        }
        let rolls = self.rolls.get_or_init(|| self.variant.distinct_rolls().ok()).as_ref()?;
        let mut walk = Walk::new((tries / rolls.len() as u64).clamp(1, room) as u32);
        walk.reach(from).ok()?;
        let mut next = from.clone();
        while let Some((_, state)) = walk.expand() {
            for &(roll, _) in rolls {
                next.clone_from(&state);
                if self.variant.step(&mut next, roll).ok()?.reason() == Reason::Win {
                    return None;
                }
                walk.reach(&next).ok()?;
            }
        }
        Some(walk)
    }
}
