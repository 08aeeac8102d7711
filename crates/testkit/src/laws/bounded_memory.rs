//! The law that no single game can show: it takes a walk over a lone pawn's states.

use std::collections::{HashMap, HashSet};

use ladders_dice::ScriptedDice;
use ladders_dice::internal::{Detail, sample_of};
use ladders_rules::internal::{RollTree, StateParts};
use ladders_rules::{Rules, Variant};

use super::{Law, Violation, seeded_rolls};
use crate::explore::{Bounds, Stop, explore};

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
    let tree = RollTree::new(variant).ok().filter(|tree| tree.dice()[0].1.len() <= MAX_ROLLS);
    let tree = tree.unwrap_or_else(|| {
        let sample = seeded_rolls(variant, seed, MAX_ROLLS);
        let dice = sample_of(sample).expect("a few rolls are valid outcomes");
        RollTree::with_detail(&dice, Detail::Order).expect("a few outcomes can be listed")
    });
    let start = variant.start(1).expect("one player is a valid table");
    let mut memories_on = HashMap::<u32, HashSet<_>>::new();
    let mut last_cell = 0;
    let stop = explore(&start, tree, BOUNDS, |state, leaf| {
        last_cell = leaf.tree.play(variant, state)?.to();
        if state.current_seat().is_none() {
            return Ok(false);
        }
        let memories = memories_on.entry(last_cell).or_default();
        // Counters have a ceiling by construction, so they are left out.
        let ((house, table, _), (shared, _)) = (state.pawn(0).memory, state.shared().clone());
        memories.insert((house, table, shared, state.streak().clone()));
        leaf.go_on_from(state);
        Ok(memories.len() > limit)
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
            format!(
                "a lone pawn has over {} states, or too many ways to go in one roll, to check",
                BOUNDS.states
            ),
        ),
    }
}
