use std::sync::Arc;

use ladders_rules::{Rules, State, Variant};

use super::{Point, Strategy};
use crate::best::LonePlay;
use crate::chain::{Node, PawnChain};
use crate::error::Result;
use crate::limits::Limits;

/// A strategy that looks at no rival, worked out for one variant. Under it a game is a chain.
pub(crate) enum Guide<R: Rules> {
    First,
    Random,
    /// The lone pawn's best play; `None` if a lone pawn never has a choice.
    Solo(Option<Arc<LonePlay<R>>>),
}

impl<R: Rules> Guide<R> {
    /// How a lone pawn chooses that begins on one of `roots`, with its chain when it does so.
    pub(crate) fn with_chain(
        variant: &Variant<R>,
        roots: &[Node<R>],
        strategy: Strategy,
        limits: Limits,
    ) -> Result<(Self, PawnChain<R>)> {
        let follow = |guide: Self| -> Result<_> {
            let pawn = PawnChain::following(variant, roots.iter().cloned(), &guide, limits)?;
            Ok((guide, pawn))
        };
        match follow(Self::unsolved(strategy))? {
            (Self::Solo(_), pawn) if pawn.has_choice => {
                follow(Self::Solo(Some(LonePlay::solve(variant, roots, limits)?.into())))
            }
            settled => Ok(settled),
        }
    }

    /// How the players of `state` choose if each goes by their own pawn. Where the lone pawn's
    /// best play cannot be worked out, they take the first option. It fails only if cancelled.
    pub(crate) fn for_table(
        variant: &Variant<R>,
        state: &State<R>,
        strategy: Strategy,
        limits: Limits,
    ) -> Result<Self> {
        if let guide @ (Self::First | Self::Random) = Self::unsolved(strategy) {
            return Ok(guide);
        }
        let (start, goal) = (variant.board().start(), variant.board().goal());
        let mut roots = vec![Node::fresh(start)];
        // Where a rival may have put a pawn, a lone one need never have been.
        if variant.rules().is_independent() || state.positions().len() == 1 {
            roots.extend(Node::all(state).filter(|node| node.cell != goal));
        }
        match Self::with_chain(variant, &roots, strategy, limits) {
            Ok((guide, _)) => Ok(guide),
            Err(error) => error.unless_cancelled(Self::First),
        }
    }

    fn unsolved(strategy: Strategy) -> Self {
        match strategy {
            Strategy::Best | Strategy::Solo => Self::Solo(None),
            Strategy::First => Self::First,
            Strategy::Random => Self::Random,
        }
    }

    pub(crate) fn strategy(&self) -> Strategy {
        match self {
            Self::First => Strategy::First,
            Self::Random => Strategy::Random,
            Self::Solo(_) => Strategy::Solo,
        }
    }

    pub(crate) fn lone_play(&self) -> Option<&Arc<LonePlay<R>>> {
        match self {
            Self::Solo(play) => play.as_ref(),
            Self::First | Self::Random => None,
        }
    }

    /// The option to take at a `point` of the roll from `state`, or `None` for any at random.
    pub(crate) fn pick(&self, state: &State<R>, point: impl FnOnce() -> Point) -> Option<usize> {
        match self {
            Self::Random => None,
            Self::First | Self::Solo(None) => Some(0),
            Self::Solo(Some(play)) => {
                let node = Node::of(state, state.current_seat()?);
                Some(play.pick(&node, &point()).unwrap_or(0))
            }
        }
    }
}
