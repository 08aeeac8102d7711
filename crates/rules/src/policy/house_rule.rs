use super::{Context, Description, Landing, Memory, Properties, name_of_type};
use crate::{AtArrive, AtRest, AtRoll, AtThrow, AtVoid};

/// A rule for one pawn: how far it moves, what a cell does, power-ups and questions. It sees no
/// rival, so the players stay independent; for a rule that must, there is [`TableRule`](crate::TableRule).
///
/// Every hook is optional. Write a new rule with the five that take a [`Moment`](crate::Moment):
/// they can do the most, and the event tells what they did. `may_move`, `on_land` and `on_forfeit`
/// act without a note, and only `on_land` is called on the goal.
///
/// House rules compose as tuples of two to four, which may nest, and run from left to right.
///
/// ```
/// # use ladders_rules::{AtArrive, HouseRule};
/// /// Each player shrugs off their first snake.
/// struct Shield;
///
/// impl HouseRule for Shield {
///     type Memory = bool;
///
///     fn on_arrive(&self, at: &mut AtArrive<'_>, spent: &mut bool) {
///         if !*spent && at.jump().is_some_and(|jump| jump.is_snake()) {
///             at.ignore_jump();
///             *spent = true;
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a house rule",
    note = "implement `HouseRule`; give several house rules as a tuple, such as `(Shield, Turbo)`"
)]
#[allow(unused_variables, reason = "the names document the hooks")]
pub trait HouseRule: Send + Sync + 'static {
    /// What the rule remembers about each player, for the whole game.
    type Memory: Memory;

    /// Called before the dice are thrown, for every roll.
    fn on_throw(&self, at: &mut AtThrow<'_>, memory: &mut Self::Memory) {}

    /// Called when the doubles policy has voided the roll and placed the pawn.
    fn on_void(&self, at: &mut AtVoid<'_>, memory: &mut Self::Memory) {}

    /// Called when the roll stands, before the pawn moves.
    fn on_roll(&self, at: &mut AtRoll<'_>, memory: &mut Self::Memory) {}

    /// Called at each landing that is not on the goal, before its jump.
    fn on_arrive(&self, at: &mut AtArrive<'_>, memory: &mut Self::Memory) {}

    /// Called once, when a pawn that landed has stopped, and not finished.
    fn on_rest(&self, at: &mut AtRest<'_>, memory: &mut Self::Memory) {}

    /// Whether the pawn may move on this roll. Called after `on_roll`, unless a rule has held the
    /// pawn already. In a new rule, call `stay` in `on_roll`.
    fn may_move(&self, cx: &Context<'_>, memory: &mut Self::Memory) -> bool {
        true
    }

    /// Called once in a roll, after the last jump and before `on_rest`. It may change where the
    /// pawn rests and what that does to the turn. In a new rule use `on_arrive` or `on_rest`,
    /// unless it must act on the goal.
    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut Self::Memory) {}

    /// Called for a void roll, after `on_void`. In a new rule, use `on_void`.
    fn on_forfeit(&self, cx: &Context<'_>, memory: &mut Self::Memory) {}

    /// The name in notes, transcripts, snapshots and records. The default is the type's name in words;
    /// a rule with settings should include them.
    fn name(&self) -> String {
        name_of_type::<Self>()
    }

    /// What the rule promises about itself, to speed up analysis. The default is nothing.
    fn properties(&self) -> Properties {
        Properties::NONE
    }

    /// The rule as players are told of it. The default gives only its name.
    fn describe(&self) -> Description {
        Description::new(self.name())
    }
}
