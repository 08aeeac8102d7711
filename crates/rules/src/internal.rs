//! What the other Ladders crates need beyond the public API. It may change in any release.

use ladders_dice::internal::{Detail, Outcomes};
use ladders_dice::{DiceError, Roll};

pub use crate::built_in::{Choice, Wording};
pub use crate::state::{Pawn, StateParts};
pub use crate::walk::{TooManyStates, Walk};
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

    /// [`Variant::step`], for a hot loop that reads only a part of the transition.
    fn step_inlined(&self, state: &mut State<R>, roll: Roll) -> Result<Transition, StepError>;
}

impl<R: Rules> Explore<R> for Variant<R> {
    fn properties(&self) -> Properties {
        self.rules().policies().properties()
    }

    fn distinct_rolls(&self) -> Result<Vec<(Roll, f64)>, DiceError> {
        self.dice().chances(self.detail())
    }

    #[inline(always)]
    fn step_inlined(&self, state: &mut State<R>, roll: Roll) -> Result<Transition, StepError> {
        self.play(state, roll)
    }
}
