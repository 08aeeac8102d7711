//! A breadth-first walk over scripts that remembers the way to each state.

use std::hash::Hash;

use ladders_dice::internal::Detail;
use ladders_dice::{DiceError, DiceSpec, Roll, ScriptedDice};
use ladders_rules::internal::{Decider, RollTree, Sighting, Telling, TreeError, Walk};
use ladders_rules::{Rules, State, Transition, Variant};

use crate::table::scripted_answer;

/// Dice that fall in no more ways are tried face by face, whatever the rules can tell apart.
const FEW_OUTCOMES: usize = 216;

/// Questions can give one roll more ways than could ever be tried. This bounds the throws and
/// answers on all of them together, and no dice alone reach it.
const MOST_INPUTS_IN_A_ROLL: usize = 300_000;

/// How far to look.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) rolls: usize,
    pub(crate) states: u32,
}

/// Why a walk stopped.
pub(crate) enum Stop {
    Found(ScriptedDice),
    /// Every state was visited.
    Exhausted,
    /// A bound was met after every script of this many rolls had been tried.
    Bounded(usize),
    Failed(ScriptedDice, TreeError),
}

/// The tree of a roll of `dice`, for rules that need this `detail`.
pub(crate) fn tree_for(dice: &DiceSpec, detail: Detail) -> Result<RollTree, DiceError> {
    let are_few = dice.outcomes().is_ok_and(|outcomes| outcomes.len() <= FEW_OUTCOMES);
    RollTree::with_detail(dice, if are_few { Detail::Order } else { detail })
}

/// One way for the next roll to go, and the walk that has come to it.
pub(crate) struct Leaf<S> {
    pub(crate) tree: RollTree,
    /// The number of rolls in its script.
    pub(crate) length: usize,
    /// The number of the state that it is played from.
    pub(crate) from: u32,
    walk: Walk<S>,
    ways: Vec<Way>,
    is_full: bool,
}

/// A shortest script to a state: its length, and the state and inputs of its last roll.
struct Way {
    length: usize,
    last: Option<(u32, Vec<Roll>)>,
}

/// Tries every way for each roll to go, shortest script first. `visit` plays a leaf on a copy of
/// a state, may go on from there, and says whether that ends the script that was wanted.
pub(crate) fn explore<S: Clone + Eq + Hash>(
    start: &S,
    tree: RollTree,
    bounds: Bounds,
    mut visit: impl FnMut(&mut S, &mut Leaf<S>) -> Result<bool, TreeError>,
) -> Stop {
    let mut walk = Walk::new(bounds.states);
    if walk.reach(start).is_err() {
        return Stop::Bounded(0);
    }
    let ways = vec![Way { length: 0, last: None }];
    let mut leaf = Leaf { tree, length: 0, from: 0, walk, ways, is_full: false };
    // Once the walk is full, the scripts that are already queued are still tried.
    let mut longest = bounds.rolls;
    let mut next = start.clone();
    while let Some((number, state)) = leaf.walk.expand() {
        (leaf.from, leaf.length) = (number, leaf.ways[number as usize].length + 1);
        if leaf.length > longest {
            return Stop::Bounded(longest);
        }
        leaf.tree.restart();
        let mut inputs = 0;
        loop {
            next.clone_from(&state);
            match visit(&mut next, &mut leaf) {
                Err(cause) => return Stop::Failed(leaf.script(), cause),
                Ok(true) => return Stop::Found(leaf.script()),
                Ok(false) => inputs += leaf.tree.path().len(),
            }
            if !leaf.tree.advance() {
                break;
            }
            if inputs > MOST_INPUTS_IN_A_ROLL {
                return Stop::Bounded(leaf.length - 1);
            }
        }
        if leaf.is_full {
            longest = leaf.length;
        }
    }
    if leaf.is_full { Stop::Bounded(longest) } else { Stop::Exhausted }
}

impl<S: Clone + Eq + Hash> Leaf<S> {
    /// Plays it with notes, and tells `see` what it meets.
    pub(crate) fn play<R: Rules>(
        &mut self,
        variant: &Variant<R>,
        state: &mut State<R>,
        see: impl FnMut(Sighting<'_>),
    ) -> Result<Transition, TreeError> {
        self.tree.play_watched(variant, state, Telling::Notes, |_, _, _| None, see)
    }

    /// Queues `state` unless it is known, and returns its number, if there is room for it.
    pub(crate) fn go_on_from(&mut self, state: &S) -> Option<u32> {
        let reached = self.walk.reach(state).ok();
        self.is_full |= reached.is_none();
        if reached == Some(self.ways.len() as u32) {
            let last = Some((self.from, self.inputs()));
            self.ways.push(Way { length: self.length, last });
        }
        reached
    }

    /// The shortest script that ends with the leaf that was just played.
    pub(crate) fn script(&self) -> ScriptedDice {
        let last_of = |state: u32| self.ways[state as usize].last.as_ref();
        let backwards = std::iter::successors(last_of(self.from), |(state, _)| last_of(*state));
        let earlier = Vec::from_iter(backwards.map(|(_, inputs)| inputs));
        earlier.into_iter().rev().flatten().copied().chain(self.inputs()).collect()
    }

    /// The throws and answers of the leaf that was just played, as a script holds them.
    pub(crate) fn inputs(&self) -> Vec<Roll> {
        let path = self.tree.path().iter();
        path.map(|fork| match fork.by {
            Decider::Dice(number) => self.tree.dice()[number].1[fork.taken].0,
            Decider::Question(_) => scripted_answer(fork.taken),
        })
        .collect()
    }
}
