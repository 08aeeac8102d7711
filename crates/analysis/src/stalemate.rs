use std::fmt;

use ladders_rules::{RuleSet, Rules, State, Variant};

use crate::Limits;
use crate::ahead::{Ahead, Effort, look_ahead};
use crate::chain::{Node, PawnChain};
use crate::check::CHECK_WORK;

/// Tells when a running game can have no further finisher. Make one for a variant, and ask it
/// after every roll.
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_dice::DiceSpec, ladders_rules::*};
/// let two_dice = Variant::new(Board::classic()).with_dice(DiceSpec::standard(2, 6)?);
/// let stalemate = Stalemate::new(&two_dice, Limits::default());
/// assert!(stalemate.is_reached(&two_dice.start_from(&[99, 99])?));
/// assert!(!stalemate.is_reached(&two_dice.start_from(&[99, 98])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Stalemate<R: Rules = RuleSet> {
    variant: Variant<R>,
    limits: Limits,
    /// The chain from the start, with whether each node's turn can end. `None` past the limits.
    known: Option<(PawnChain<R>, Vec<bool>)>,
}

impl<R: Rules> Stalemate<R> {
    /// Finds out which states a lone pawn can finish from, within the limits of a
    /// [`check`](crate::check).
    pub fn new(variant: &Variant<R>, limits: Limits) -> Self {
        let limits = limits.at_most(CHECK_WORK);
        let pawn = PawnChain::explore(variant, [Node::fresh(variant.board().start())], limits);
        let known = pawn.ok().map(|pawn| {
            let turn_can_end = pawn.chain.turn_can_end();
            (pawn, turn_can_end)
        });
        Self { variant: variant.clone(), limits, known }
    }

    /// Whether it is proved that the game is not over and that nobody still playing can finish.
    /// Where a proof would pass the limits the answer is no, so a loop still needs its own bound.
    pub fn is_reached(&self, state: &State<R>) -> bool {
        let (Some((pawn, turn_can_end)), Some(mover)) = (&self.known, state.current_seat()) else {
            return false;
        };
        let mut elsewhere = Vec::new();
        let mut has_hope = |state: &State<R>| {
            let (cells, goal) = (state.positions(), self.variant.board().size());
            let mut playing = (0..cells.len()).filter(|&seat| cells[seat] != goal);
            playing.any(|seat| self.may_finish_alone(pawn, &mut elsewhere, Node::of(state, seat)))
        };
        if self.variant.rules().is_independent() {
            let mover = pawn.number_of(&Node::of(state, mover));
            return mover.is_some_and(|node| !turn_can_end[node]) || !has_hope(state);
        }
        let ahead = if has_hope(state) {
            // Rivals can hold a pawn back for ever only when their moves are forced, and then
            // there are few states.
            look_ahead(&self.variant, &pawn.rolls, state, Effort::of_steps(200), |_| false)
        } else {
            let effort = Effort::of_steps(400_000 / state.positions().len());
            look_ahead(&self.variant, &pawn.rolls, state, effort, has_hope)
        };
        matches!(ahead, Ahead::NoHope(_))
    }

    /// A pawn that did not come from the start alone gets a chain of its own, kept in `elsewhere`.
    fn may_finish_alone(
        &self,
        known: &PawnChain<R>,
        elsewhere: &mut Vec<PawnChain<R>>,
        node: Node<R::Memory, R::Streak>,
    ) -> bool {
        const MOST_CHAINS: usize = 32;
        let verdict = |pawn: &PawnChain<R>| Some(!pawn.chain.is_stranded(pawn.number_of(&node)?));
        if let Some(may_finish) = verdict(known).or_else(|| elsewhere.iter().find_map(verdict)) {
            return may_finish;
        }
        let share = self.limits.with_work(self.limits.work() / 4);
        match PawnChain::explore(&self.variant, [node], share) {
            Ok(pawn) if pawn.chain.live() == 0 && elsewhere.len() < MOST_CHAINS => {
                elsewhere.push(pawn);
                false
            }
            _ => true,
        }
    }
}

impl<R: Rules> fmt::Debug for Stalemate<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stalemate").field("variant", &self.variant).finish_non_exhaustive()
    }
}
