//! Dice that return their faces.
//!
//! A [`Dice`] is rolled; a [`DiceSpec`] describes what dice can show and how often, for checking
//! a roll and for exact analysis. Most programs use this crate through the `ladders` facade.

mod error;
mod outcomes;
mod random;
mod roll;
mod scripted;
mod seeded;
mod spec;
mod spec_data;

pub use error::DiceError;
pub use random::{CrookedDice, RandomDice, StandardDice};
pub use roll::{IntoRoll, Roll};
pub use scripted::ScriptedDice;
pub use seeded::SeededRng;
pub use spec::DiceSpec;

/// What the other Ladders crates need beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::outcomes::{Detail, Outcomes};
    pub use crate::roll::with_blanks;
    pub use crate::spec::{check_weights, sample_of};
}

/// A source of rolls.
///
/// ```
/// # use ladders_dice::{Dice, DiceError, Roll};
/// struct AlwaysSix;
///
/// impl Dice for AlwaysSix {
///     fn roll(&mut self) -> Result<Roll, DiceError> {
///         Roll::new(&[6])
///     }
/// }
/// assert_eq!(AlwaysSix.roll()?.total(), 6);
/// # Ok::<(), DiceError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be rolled",
    note = "use `StandardDice`, `CrookedDice`, `RandomDice` or `ScriptedDice`, or implement `Dice`"
)]
pub trait Dice {
    /// Throws all the dice once. A game trusts the result.
    ///
    /// # Errors
    ///
    /// If the source of the rolls fails, as a script does when it has run out.
    fn roll(&mut self) -> Result<Roll, DiceError>;

    /// What these dice can show, if that is known. A game that is given them adopts it.
    ///
    /// A spec promises that each roll is independent of the others, and exact figures rely on it.
    /// Dice that remember, such as a deck that is not shuffled after each card, must return `None`.
    fn spec(&self) -> Option<DiceSpec> {
        None
    }

    /// Throws other `dice` from the same source: those that a house rule sets for one roll, or
    /// the die that settles a question of chance, which has a face for each option.
    ///
    /// # Errors
    ///
    /// By default always, with [`DiceError::OtherDice`].
    fn roll_other(&mut self, dice: &DiceSpec) -> Result<Roll, DiceError> {
        Err(DiceError::OtherDice { dice: dice.clone() })
    }
}

impl<D: Dice + ?Sized> Dice for Box<D> {
    fn roll(&mut self) -> Result<Roll, DiceError> {
        (**self).roll()
    }

    fn spec(&self) -> Option<DiceSpec> {
        (**self).spec()
    }

    fn roll_other(&mut self, dice: &DiceSpec) -> Result<Roll, DiceError> {
        (**self).roll_other(dice)
    }
}
