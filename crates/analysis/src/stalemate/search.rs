//! Tries every roll from every state of a whole table.

use ladders_rules::internal::Walk;
use ladders_rules::{Reason, Rules, State, Variant};
use rustc_hash::FxBuildHasher;

use crate::chain::Roller;
use crate::error::{AnalysisError, Result};
use crate::limits::{Budget, Limits};
use crate::strategy::Guide;

/// What a search found ahead of a state.
pub(super) enum Ahead<R: Rules> {
    /// Some rolls lead to a finish, or to a state that is enough for the caller.
    Hope,
    /// None do. These are all the states in reach.
    NoHope(Walk<State<R>, FxBuildHasher>),
    /// The search met a bound, or a policy failed.
    Unknown,
}

/// The limits of a search that may play so many `steps`.
pub(super) fn effort(steps: usize) -> Limits {
    Limits::default().with_work((steps * Budget::STEP) as u64).with_states(steps as u32 / 4)
}

/// Players choose as the `guide` says.
pub(super) fn look_ahead<R: Rules>(
    variant: &Variant<R>,
    start: &State<R>,
    guide: &Guide<R>,
    effort: Limits,
    mut is_enough: impl FnMut(&State<R>) -> bool,
) -> Ahead<R> {
    let mut search = || -> Result<_> {
        let mut roller = Roller::new(variant, start.positions().len(), effort)?;
        let (mut walk, mut has_hope) = (Walk::new(effort.states()), false);
        walk.reach(start).map_err(AnalysisError::too_many)?;
        while let Some((_, state)) = walk.expand() {
            roller.before = state;
            let played = roller.play(
                guide,
                |_| {},
                |leaf| {
                    has_hope =
                        has_hope || leaf.step.reason() == Reason::Win || is_enough(leaf.after);
                    walk.reach(leaf.after).map(drop).map_err(AnalysisError::too_many)
                },
            );
            if has_hope {
                return Ok(Ahead::Hope);
            }
            played?;
        }
        Ok(Ahead::NoHope(walk))
    };
    search().unwrap_or(Ahead::Unknown)
}
