//! A breadth-first walk over scripts that remembers the way to each state.

use std::hash::Hash;

use ladders_dice::{Roll, ScriptedDice};
use ladders_rules::StepError;
use ladders_rules::internal::Walk;

/// How far to look.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) rolls: usize,
    pub(crate) states: u32,
}

/// What to make of one more roll.
pub(crate) enum Visit {
    /// Go on from the state that it led to.
    Onward,
    /// The game has ended.
    DeadEnd,
    /// It ends the script that was wanted.
    Found,
}

/// Why a walk stopped.
pub(crate) enum Stop {
    Found(ScriptedDice),
    /// Every state was visited.
    Exhausted,
    /// A bound was met after every script of this many rolls had been tried.
    Bounded(usize),
    Failed(ScriptedDice, StepError),
}

/// Tries scripts of `rolls`, shortest first. `visit` plays a roll, the `n`th of its script, on a
/// copy of a state.
pub(crate) fn explore<S: Clone + Eq + Hash>(
    start: &S,
    rolls: &[Roll],
    bounds: Bounds,
    mut visit: impl FnMut(&mut S, Roll, usize) -> Result<Visit, StepError>,
) -> Stop {
    let mut walk = Walk::<S>::new(bounds.states);
    if walk.reach(start).is_err() {
        return Stop::Bounded(0);
    }
    let mut ways = vec![Way { length: 0, last: None }];
    // Once the walk is full, the scripts that are already queued are still tried.
    let mut longest = bounds.rolls;
    let mut is_cut_short = false;
    let mut next = start.clone();
    while let Some((number, state)) = walk.expand() {
        let length = ways[number as usize].length + 1;
        if length > longest {
            return Stop::Bounded(longest);
        }
        for &roll in rolls {
            let way = Way { length, last: Some((number, roll)) };
            next.clone_from(&state);
            match visit(&mut next, roll, length) {
                Err(cause) => return Stop::Failed(way.script(&ways), cause),
                Ok(Visit::Found) => return Stop::Found(way.script(&ways)),
                Ok(Visit::DeadEnd) => {}
                Ok(Visit::Onward) => match walk.reach(&next) {
                    Ok(reached) if reached as usize == ways.len() => ways.push(way),
                    Ok(_) => {}
                    Err(_) => (longest, is_cut_short) = (length, true),
                },
            }
        }
    }
    if is_cut_short { Stop::Bounded(longest) } else { Stop::Exhausted }
}

/// A shortest script to a state: its length, and the state and roll before its end.
#[derive(Clone, Copy)]
struct Way {
    length: usize,
    last: Option<(u32, Roll)>,
}

impl Way {
    fn script(self, ways: &[Self]) -> ScriptedDice {
        let backwards = std::iter::successors(self.last, |&(state, _)| ways[state as usize].last);
        let rolls: Vec<Roll> = backwards.map(|(_, roll)| roll).collect();
        rolls.into_iter().rev().collect()
    }
}
