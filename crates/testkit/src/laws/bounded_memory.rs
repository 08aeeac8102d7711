//! The law that no single game can show: it takes a walk over a lone pawn's states.

use std::collections::{HashMap, HashSet};

use ladders_dice::{Roll, ScriptedDice};
use ladders_rules::internal::{Explore, StateParts};
use ladders_rules::{Rules, Variant};

use super::{Law, Violation, seeded_rolls};
use crate::explore::{Bounds, Stop, Visit, explore};

const BOUNDS: Bounds = Bounds { rolls: usize::MAX, states: 4_000_000 };
/// Dice that fall in more ways are sampled.
const MAX_ROLLS: usize = 216;
/// The way to a counter's thousandth value is long, and its beginning shows the growth as well.
const ROLLS_SHOWN: usize = 20;

pub(super) fn check<R: Rules>(
    variant: &Variant<R>,
    limit: usize,
    seed: u64,
) -> Result<(), Violation> {
    let rolls: Vec<Roll> = match variant.distinct_rolls() {
        Ok(rolls) if rolls.len() <= MAX_ROLLS => rolls.into_iter().map(|(roll, _)| roll).collect(),
        _ => seeded_rolls(variant, seed, MAX_ROLLS),
    };
    let start = variant.start(1).expect("one player is a valid table");
    let mut memories_on = HashMap::<u32, HashSet<_>>::new();
    let mut last_cell = 0;
    let stop = explore(&start, &rolls, BOUNDS, |state, roll, _| {
        last_cell = variant.step(state, roll)?.to();
        if state.current_seat().is_none() {
            return Ok(Visit::DeadEnd);
        }
        let memories = memories_on.entry(last_cell).or_default();
        memories.insert((state.memories()[0].clone(), state.streak().clone()));
        Ok(if memories.len() > limit { Visit::Found } else { Visit::Onward })
    });

    let violation = |law, script, detail| Err(Violation { law, players: 1, script, detail });
    match stop {
        Stop::Exhausted => Ok(()),
        Stop::Failed(script, cause) => {
            violation(Law::InRange, script, format!("on the last roll, {cause}"))
        }
        Stop::Found(script) => violation(
            Law::BoundedMemory,
            script.remaining().iter().copied().take(ROLLS_SHOWN).collect(),
            format!(
                "a pawn can stand on cell {last_cell} with more than {limit} different memories; \
                 a game that gets there begins with this script"
            ),
        ),
        Stop::Bounded(_) => violation(
            Law::BoundedMemory,
            ScriptedDice::from_iter([]),
            format!("a lone pawn has more than {} states, too many to check", BOUNDS.states),
        ),
    }
}
