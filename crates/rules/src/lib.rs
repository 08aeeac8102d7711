//! The rules of Snakes and Ladders, written once.
//!
//! A [`RuleSet`] composes five policies through generics: an [`OvershootPolicy`], a
//! [`DoublesPolicy`], a [`HouseRule`], an [`Interaction`] and a [`TableRule`]. A [`Variant`] joins
//! it to a board and a description of dice, and [`Variant::step`] is the one function that applies
//! it. Most programs use this crate through the `ladders` facade.

mod built_in;
mod error;
mod in_force;
mod in_play;
#[doc(hidden)]
pub mod internal;
mod moment;
mod note;
mod policy;
mod question;
mod roll_tree;
mod rule_set;
mod rule_set_data;
mod rules;
mod state;
mod step;
mod transition;
mod turn_order;
mod variant;
mod walk;
mod written;

pub use built_in::{
    Collision, ExtraRoll, Finish, NoHouseRule, Overshoot, Streak, StreakPenalty, Trigger,
};
pub use error::{RuleFault, RulesError, SeatingError, StepError};
pub use in_force::{CustomRule, InForce};
pub use moment::{AtArrive, AtRest, AtRoll, AtThrow, AtVoid, Moment, OwnPawn, Rivals, stage};
pub use note::{Deed, Note, Travel};
pub use policy::{
    AnyDoubles, AnyHouseRules, AnyMemory, Context, Description, DoublesPolicy, Effect, HouseRule,
    Interaction, Landing, Memory, Move, NoTableRule, OvershootPolicy, Properties, Table, TableRule,
    Verdict,
};
pub use question::{Card, Need, Question, QuestionKind};
pub use rule_set::RuleSet;
pub use rules::Rules;
pub use state::State;
pub use transition::{Displacement, Reason, Transition};
pub use variant::{MAX_PLAYERS, Variant};
pub use written::WrittenRules;
