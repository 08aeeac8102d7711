//! What a player can know at a choice, in plain values.

use std::collections::BTreeMap;

use ladders_rules::internal::{StateParts, Walk};
use ladders_rules::{Rules, Variant};
use serde::Serialize;

use super::Decision;

/// What there is to see of one seat.
#[derive(Clone, Debug, Serialize)]
pub struct SeatFacts {
    /// The cell before the roll.
    pub from: u32,
    /// The seat's counters. Those of the table are with the mover's.
    pub counters: BTreeMap<String, u8>,
    /// A number for what policies written in Rust remember; 0 is how a game begins.
    pub memory: u32,
    /// The turns that it has still to lose.
    pub owed_turns: u8,
}

pub(crate) struct Facts {
    pub(crate) own: SeatFacts,
    pub(crate) rival: Option<SeatFacts>,
    /// A number for the streak; 0 is the first roll of a turn.
    pub(crate) streak: u32,
}

impl Facts {
    pub(crate) fn of_each<R: Rules>(variant: &Variant<R>, decisions: &[Decision<R>]) -> Vec<Self> {
        let (mut memories, mut streaks) = (Walk::<_>::new(u32::MAX), Walk::<_>::new(u32::MAX));
        let mut memory_number = |memory| memories.reach(&memory).unwrap_or(u32::MAX);
        let mut streak_number = |streak| streaks.reach(&streak).unwrap_or(u32::MAX);
        memory_number(Default::default());
        streak_number(R::Streak::default());
        let facts = |decision: &Decision<R>| {
            let state = decision.state();
            let mut of_seat = |seat: usize| {
                let ((house, table, _), mut counters) =
                    (state.pawn(seat).memory, variant.counters(state, seat));
                let mut shared = Default::default();
                if seat == decision.seat() {
                    shared = state.shared().0.clone();
                    counters.extend(variant.shared_counters(state));
                }
                SeatFacts {
                    from: state.positions()[seat],
                    counters: counters.into_iter().map(|(name, n)| (name.to_owned(), n)).collect(),
                    memory: memory_number((house, table, shared)),
                    owed_turns: state.owed_turns()[seat],
                }
            };
            let (own, rival) = (of_seat(decision.seat()), decision.rival().map(&mut of_seat));
            Self { own, rival, streak: streak_number(state.streak().clone()) }
        };
        decisions.iter().map(facts).collect()
    }
}
