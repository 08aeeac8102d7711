//! The rules of Snakes and Ladders, written once.
//!
//! A [`RuleSet`] composes four policies through generics: an [`OvershootPolicy`], a
//! [`DoublesPolicy`], a [`HouseRule`] and an [`Interaction`]. A [`Variant`] joins it to a board
//! and a description of dice, and [`Variant::step`] is the one function that applies it. Most
//! programs use this crate through the `ladders` facade.

mod built_in;
mod error;
#[doc(hidden)]
pub mod internal;
mod policy;
mod rule_set;
mod rule_set_data;
mod rules;
mod state;
mod step;
mod transition;
mod turn_order;
mod variant;
mod walk;

pub use built_in::{
    Collision, ExtraRoll, Finish, NoHouseRule, Overshoot, Streak, StreakPenalty, Trigger,
};
pub use error::{RuleFault, RulesError, SeatingError, StepError};
pub use policy::{
    Context, DoublesPolicy, Effect, HouseRule, Interaction, Landing, Memory, Move, OvershootPolicy,
    Properties, Table, Verdict,
};
pub use rule_set::RuleSet;
pub use rules::Rules;
pub use state::State;
pub use transition::{Displacement, Reason, Transition};
pub use variant::{MAX_PLAYERS, Variant};
