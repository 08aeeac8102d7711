//! Chooses the way in which a table's odds are found.

use ladders_rules::{Rules, State, Variant};

use super::race::Race;
use super::{Joint, foresee_joint_chain};
use crate::best::Duel;
use crate::chain::{Node, PawnChain};
use crate::error::Result;
use crate::strategy::Guide;
use crate::{Limits, Strategy};

pub(super) enum Method<R: Rules> {
    Race(Box<Race<R>>),
    Joint(Box<Joint<R>>),
    Duel(Duel<R>),
    /// Exact odds passed the limits for so many `seats`, and are not tried again.
    Simulation {
        seats: usize,
    },
}

pub(super) struct Solved<R: Rules> {
    pub(super) method: Method<R>,
    /// How the players choose, unless it is a duel.
    pub(super) guide: Guide<R>,
    pub(super) has_choice: bool,
    /// Whether the best play of two has passed the limits.
    pub(super) gave_up_duel: bool,
}

impl<R: Rules> Solved<R> {
    pub(super) fn new(
        variant: &Variant<R>,
        state: &State<R>,
        strategy: Strategy,
        gave_up_duel: bool,
        limits: Limits,
    ) -> Result<Self> {
        let (seats, guide) =
            (state.positions().len(), Guide::for_table(variant, state, strategy, limits)?);
        let has_choice = guide.lone_play().is_some();
        let mut solved =
            Self { method: Method::Simulation { seats }, guide, has_choice, gave_up_duel };
        let is_duel =
            strategy == Strategy::Best && seats == 2 && solved.guide.strategy() == Strategy::Solo;
        if is_duel && has_choice && solved.try_duel(variant, state, limits)? {
            return Ok(solved);
        }
        match solved.follow_guide(variant, state, limits) {
            Err(error) if !error.is_limit() => return Err(error),
            _ => {}
        }
        // Only now may it turn out that rivals bring up choices.
        if is_duel && solved.has_choice {
            solved.try_duel(variant, state, limits)?;
        }
        Ok(solved)
    }

    fn try_duel(&mut self, variant: &Variant<R>, state: &State<R>, limits: Limits) -> Result<bool> {
        if !self.gave_up_duel {
            match Duel::solve(variant, state, &self.guide, limits) {
                Err(error) if error.is_limit() => self.gave_up_duel = true,
                duel => duel?.into_iter().for_each(|duel| self.method = Method::Duel(duel)),
            }
        }
        Ok(matches!(self.method, Method::Duel(_)))
    }

    fn follow_guide(
        &mut self,
        variant: &Variant<R>,
        state: &State<R>,
        limits: Limits,
    ) -> Result<()> {
        let playing = Node::all(state).filter(|node| node.cell != variant.board().goal());
        let alone = PawnChain::following(variant, playing, &self.guide, limits)?;
        self.has_choice |= alone.has_choice;
        let is_alone = state.positions().len() == 1;
        if is_alone || variant.rules().is_independent() {
            alone.refuse_endless_turns(variant, limits)?;
            // A player who chooses to roll for ever holds up the others.
            if is_alone || !alone.chain.has_endless_turns() {
                self.method = Method::Race(Race::new(alone, state, limits).into());
                return Ok(());
            }
        }
        foresee_joint_chain(&alone, state, 1.0, limits)?;
        let joint = Joint::solve(variant, state, &self.guide, limits)?;
        self.has_choice |= joint.has_choice;
        self.method = Method::Joint(joint.into());
        Ok(())
    }

    pub(super) fn covers(&self, state: &State<R>) -> bool {
        match &self.method {
            Method::Race(race) => race.covers(state),
            Method::Joint(joint) => joint.covers(state),
            Method::Duel(duel) => duel.covers(state),
            Method::Simulation { seats } => *seats == state.positions().len(),
        }
    }
}
