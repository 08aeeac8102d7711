//! Whether a table can still have a finisher. The pawns' own chain tells, or else a search.

mod proofs;
mod search;

use std::fmt;

use ladders_rules::internal::Explore;
use ladders_rules::{Properties, RuleSet, Rules, State, Variant};
pub(crate) use proofs::Proofs;
use search::{Ahead, effort, look_ahead};

use crate::Limits;
use crate::chain::{Meetings, Node, Outlook, PawnChain};
use crate::check::CHECK_WORK;
use crate::strategy::Guide;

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
    /// `None` past the limits.
    pub(crate) known: Option<(PawnChain<R>, Option<Meetings>)>,
}

impl<R: Rules> Stalemate<R> {
    /// Finds out which states a lone pawn can finish from, within the limits of a
    /// [`check`](crate::check).
    pub fn new(variant: &Variant<R>, limits: Limits) -> Self {
        let start = Node::fresh(variant.board().start());
        Self::of_pawns(variant, vec![start], limits.at_most(CHECK_WORK))
    }

    pub(crate) fn of_pawns(variant: &Variant<R>, pawns: Vec<Node<R>>, limits: Limits) -> Self {
        let known = Meetings::explore(variant, pawns, limits).ok();
        Self { variant: variant.clone(), limits, known }
    }

    /// Whether it is proved that the game is not over and that nobody still playing can finish.
    /// Where a proof would pass the limits the answer is no, so a loop still needs its own bound.
    pub fn is_reached(&self, state: &State<R>) -> bool {
        let (Some((pawn, _)), Some(mover)) = (&self.known, state.current_seat()) else {
            return false;
        };
        let mut elsewhere = Vec::new();
        let mut has_hope = |state: &State<R>| {
            self.playing(state).any(|node| self.may_finish_alone(pawn, &mut elsewhere, node))
        };
        if self.variant.rules().is_independent() {
            let mover = pawn.number_of(&Node::of(state, mover));
            let outlook = mover.map(|node| pawn.chain.outlook(node));
            return outlook == Some(Outlook::EndlessTurn) || !has_hope(state);
        }
        let ahead = if has_hope(state) {
            // Rivals can hold a pawn back for ever only when their moves are forced, and then
            // there are few states.
            let steps = 200.max(8 * pawn.chain.edge_count() / pawn.chain.goal()).min(2000);
            look_ahead(&self.variant, state, &Guide::Random, effort(steps), |_| false)
        } else if self.is_plain_from(state) {
            return true;
        } else {
            let effort = effort(400_000 / state.positions().len());
            look_ahead(&self.variant, state, &Guide::Random, effort, has_hope)
        };
        matches!(ahead, Ahead::NoHope(_))
    }

    /// Whether the pawns' chain proves a stalemate with no search, however many its states.
    pub(crate) fn is_plain_from(&self, state: &State<R>) -> bool {
        let Some((pawn, meetings)) = &self.known else { return false };
        let is_alone = self.variant.rules().is_independent() || state.positions().len() == 1;
        let is_hopeless = |node: usize| match is_alone {
            true => pawn.chain.is_stranded(node),
            false => meetings.as_ref().is_some_and(|meetings| !meetings.has_hope[node]),
        };
        self.playing(state).all(|node| pawn.number_of(&node).is_some_and(is_hopeless))
    }

    /// Whether the pawns of `state`, which this was made of, have room to be stranded all at once.
    pub(crate) fn is_possible_from(&self, state: &State<R>) -> bool {
        let Some((pawn, _)) = &self.known else { return false };
        let players = state.positions().len();
        if self.variant.rules().is_independent() {
            let certain = pawn.chain.certain_to_finish();
            return !pawn.roots[..players].iter().any(|&root| certain[root]);
        }
        let one_to_a_cell = self.variant.properties().contains(Properties::CLEARS_THE_CELL);
        let room = if one_to_a_cell { 1 } else { players };
        let dead_ends = pawn.dead_ends();
        dead_ends.len() * room >= players || dead_ends.contains(&self.variant.board().start())
    }

    fn playing(&self, state: &State<R>) -> impl Iterator<Item = Node<R>> {
        Node::all(state).filter(|node| node.cell != self.variant.board().goal())
    }

    /// A pawn that did not come from the start alone gets a chain of its own, kept in `elsewhere`.
    fn may_finish_alone(
        &self,
        known: &PawnChain<R>,
        elsewhere: &mut Vec<PawnChain<R>>,
        node: Node<R>,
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

/// Whether a game from the start is worth asking about. It is not if its pawns are independent and
/// certain to finish.
pub fn can_stall<R: Rules>(stalemate: &Stalemate<R>) -> bool {
    let variant = &stalemate.variant;
    !variant.rules().is_independent()
        || variant.start(1).is_ok_and(|start| stalemate.is_possible_from(&start))
}

/// Whether two players may finish a game that a lone pawn cannot: a rival can put a pawn where it
/// could never have come alone.
pub(crate) fn rivals_may_help<R: Rules>(variant: &Variant<R>) -> bool {
    let (false, Ok(start)) = (variant.rules().is_independent(), variant.start(2)) else {
        return false;
    };
    match look_ahead(variant, &start, &Guide::Random, effort(1_000_000), |_| false) {
        Ahead::Hope => true,
        Ahead::NoHope(_) => false,
        Ahead::Unknown => !variant.properties().contains(Properties::ONLY_DISPLACES),
    }
}

impl<R: Rules> fmt::Debug for Stalemate<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stalemate").field("variant", &self.variant).finish_non_exhaustive()
    }
}
