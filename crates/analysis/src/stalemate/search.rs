//! Whether a whole table can still have a finisher, found by trying every roll from every state.

use ladders_dice::Roll;
use ladders_rules::internal::Walk;
use ladders_rules::{Reason, Rules, State, Variant};
use rustc_hash::FxBuildHasher;

/// What a search found ahead of a state.
pub(super) enum Ahead<R: Rules> {
    /// Some rolls lead to a finish, or to a state that is enough for the caller.
    Hope,
    /// None do. These are all the states in reach.
    NoHope(Walk<State<R>, FxBuildHasher>),
    /// The search met a bound, or a policy failed.
    Unknown,
}

/// The most that a search may take.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) steps: usize,
    pub(super) states: usize,
}

impl Effort {
    pub(super) fn of_steps(steps: usize) -> Self {
        Self { steps, states: steps / 4 }
    }
}

pub(super) fn look_ahead<R: Rules>(
    variant: &Variant<R>,
    rolls: &[Roll],
    start: &State<R>,
    Effort { mut steps, states }: Effort,
    mut is_enough: impl FnMut(&State<R>) -> bool,
) -> Ahead<R> {
    let mut search = || {
        let mut walk = Walk::new(states as u32);
        walk.reach(start).ok()?;
        let mut next = start.clone();
        while let Some((_, state)) = walk.expand() {
            steps = steps.checked_sub(rolls.len())?;
            for &roll in rolls {
                next.clone_from(&state);
                if variant.step(&mut next, roll).ok()?.reason() == Reason::Win || is_enough(&next) {
                    return Some(Ahead::Hope);
                }
                walk.reach(&next).ok()?;
            }
        }
        Some(Ahead::NoHope(walk))
    };
    search().unwrap_or(Ahead::Unknown)
}
