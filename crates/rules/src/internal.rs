//! What the other Ladders crates need beyond the public API. It may change in any release.

use ladders_dice::internal::{Detail, Outcomes};
use ladders_dice::{DiceError, Roll};

pub use crate::built_in::{Choice, Wording};
pub use crate::moment::MAX_QUESTIONS;
pub use crate::note::{Notes, Printable};
pub use crate::policy::any_table_rule;
pub use crate::policy::within::{Slots, Within};
pub use crate::question::share;
pub use crate::roll_tree::{Decider, Fork, RollTree, TreeError};
pub use crate::state::{Pawn, PawnMemory, SharedMemory, StateParts};
use crate::step::OwnThrow;
pub use crate::step::{Asked, Cause, Given, Inputs, MAX_LANDINGS, Sighting, Telling};
pub use crate::walk::{TooManyStates, Walk};
pub use crate::written::{
    CONDITIONS, Counter, EFFECTS, Gist, Key, Numbers, On, Outline, Rule, RuleKey, WrittenData,
    WrittenFault, WrittenFaults, cells_singled_out, counters_in_words, dice_in_words, listed,
    spelt, turns_in_words,
};
use crate::{Properties, Rules, State, StepError, Transition, Variant};

/// What code that explores a variant's states asks of it.
pub trait Explore<R: Rules> {
    /// The promises that hold for the rules as a whole.
    fn properties(&self) -> Properties;

    /// How much of a roll the rules can tell apart.
    fn detail(&self) -> Detail {
        match self.properties() {
            all if all.contains(Properties::READS_ONLY_TOTALS) => Detail::Totals,
            all if all.contains(Properties::IGNORES_FACE_ORDER) => Detail::Faces,
            _ => Detail::Order,
        }
    }

    /// One roll, with its chance, for each way of falling that the rules can tell apart.
    fn distinct_rolls(&self) -> Result<Vec<(Roll, f64)>, DiceError>;

    /// Whether all rolls that reach a cell do the same from there on, whatever they were and
    /// wherever they began. A roll from the start is an exception, since it may need to enter.
    fn sees_only_landings(&self) -> bool;

    /// [`Variant::step`] without notes, for a hot loop that reads only a part of the transition.
    fn step_inlined(&self, state: &mut State<R>, roll: Roll) -> Result<Transition, StepError>;

    /// The step with inputs that are given as it goes, so that a roll is played only once.
    fn step_from(
        &self,
        state: &mut State<R>,
        inputs: &mut dyn Inputs,
        telling: Telling,
    ) -> Result<Transition, StepError>;

    /// The same without notes, only for a variant that has no written rules. With no call in the
    /// way, a hot loop keeps the transition in registers.
    fn step_unwritten(
        &self,
        state: &mut State<R>,
        inputs: impl Inputs,
    ) -> Result<Transition, StepError>;
}

impl<R: Rules> Explore<R> for Variant<R> {
    fn properties(&self) -> Properties {
        self.rules().policies().properties()
    }

    fn distinct_rolls(&self) -> Result<Vec<(Roll, f64)>, DiceError> {
        self.dice().chances(self.detail())
    }

    fn sees_only_landings(&self) -> bool {
        self.rules().policies().sees_only_landings()
    }

    #[inline(always)]
    fn step_inlined(&self, state: &mut State<R>, roll: Roll) -> Result<Transition, StepError> {
        self.play(state, OwnThrow(roll), Telling::Nothing)
    }

    #[inline(always)]
    fn step_from(
        &self,
        state: &mut State<R>,
        inputs: &mut dyn Inputs,
        telling: Telling,
    ) -> Result<Transition, StepError> {
        self.play(state, inputs, telling)
    }

    #[inline(always)]
    fn step_unwritten(
        &self,
        state: &mut State<R>,
        inputs: impl Inputs,
    ) -> Result<Transition, StepError> {
        self.play_unwritten(state, inputs, Telling::Nothing)
    }
}
