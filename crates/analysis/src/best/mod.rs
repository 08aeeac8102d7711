//! Best play: for a lone pawn, and for two players who see each other.

mod apart;
mod choices;
mod lone;
mod progress;
mod together;

use apart::Apart;
use choices::Choices;
use ladders_rules::{Rules, State, Variant};
pub(crate) use lone::LonePlay;
use together::Together;

use crate::error::Result;
use crate::strategy::{Guide, Point};
use crate::{Distribution, Limits, Odds};

/// Options that differ by no more than this are equal.
pub(crate) const TIE: f64 = 1e-9;

/// One choice of a duel: the state, the point, the best option, and each option's lead.
pub(crate) type Visit<'a, R> = dyn FnMut(&State<R>, &Point, usize, &[f64]) -> Result<()> + 'a;

/// The best play of two players, from one state on. Each makes their *lead* as high as they can:
/// their own chance of winning less the rival's.
pub(crate) enum Duel<R: Rules> {
    Apart(Box<Apart<R>>),
    Together(Box<Together<R>>),
}

impl<R: Rules> Duel<R> {
    /// `state` has two seats in play, and `guide` is their lone pawn's best play. `None` if nobody
    /// ever has a choice.
    pub(crate) fn solve(
        variant: &Variant<R>,
        state: &State<R>,
        guide: &Guide<R>,
        limits: Limits,
    ) -> Result<Option<Self>> {
        let lone = guide.lone_play().filter(|_| variant.rules().is_independent());
        Ok(match lone.filter(|lone| Apart::suits(lone, state)) {
            Some(lone) => Some(Self::Apart(Apart::solve(lone, limits)?.into())),
            None => {
                Together::solve(variant, state, limits)?.map(|duel| Self::Together(duel.into()))
            }
        })
    }

    pub(crate) fn covers(&self, state: &State<R>) -> bool {
        match self {
            Self::Apart(duel) => duel.find(state).is_some(),
            Self::Together(duel) => duel.joint.covers(state),
        }
    }

    /// `None` if it does not cover `state`, or has no such choice there.
    pub(crate) fn pick(&self, state: &State<R>, point: &Point) -> Option<usize> {
        match self {
            Self::Apart(duel) => duel.pick(state, point),
            Self::Together(duel) => duel.pick(state, point),
        }
    }

    /// The odds from a state that it covers.
    pub(crate) fn odds(&self, state: &State<R>) -> Odds {
        match self {
            Self::Apart(duel) => duel.odds(state),
            Self::Together(duel) => duel.joint.odds(state),
        }
    }

    pub(crate) fn lengths(&self, state: &State<R>, limits: Limits) -> Result<Distribution> {
        match self {
            Self::Apart(duel) => duel.lengths(state, limits),
            Self::Together(duel) => duel.joint.lengths(state, limits),
        }
    }

    /// Each seat's chance if the player who is to roll plays best, and the rival at random.
    pub(crate) fn against_random(&self, state: &State<R>, limits: Limits) -> Result<Vec<f64>> {
        match self {
            Self::Apart(duel) => duel.against_random(state, limits),
            Self::Together(duel) => Ok(duel.against_random(state, limits)?.win().to_vec()),
        }
    }

    /// The number of choices that [`Self::each_choice`] visits.
    pub(crate) fn choice_count(&self) -> usize {
        match self {
            Self::Apart(duel) => duel.choice_count(),
            Self::Together(duel) => duel.choices.each_choice().count(),
        }
    }

    /// `scratch` is any state of two seats.
    pub(crate) fn each_choice(
        &self,
        scratch: &mut State<R>,
        visit: &mut Visit<'_, R>,
    ) -> Result<()> {
        match self {
            Self::Apart(duel) => duel.each_choice(scratch, visit),
            Self::Together(duel) => duel.each_choice(scratch, visit),
        }
    }
}
