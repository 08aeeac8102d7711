use super::{Description, Memory, Properties, name_of_type};
use crate::{AtArrive, AtRest, AtRoll, AtThrow, AtVoid, Rivals};

/// A house rule that concerns the whole table: it sees and moves rivals, and keeps a memory that
/// all share. It has the five hooks of a [`HouseRule`](crate::HouseRule), each of them optional.
///
/// Prefer a `HouseRule` where one will do. Its players are independent, so its odds are exact for
/// any number of them. Table rules compose as tuples of two to four, and run after the house rules.
///
/// ```
/// # use ladders_rules::{AtArrive, Rivals, TableRule};
/// /// The first to climb the ladder on cell 28 pulls it up.
/// struct RopeLadder;
///
/// impl TableRule for RopeLadder {
///     type Memory = ();
///     type Shared = bool;
///
///     fn on_arrive(&self, at: &mut AtArrive<'_, Rivals>, _: &mut (), is_gone: &mut bool) {
///         if at.cell() == 28 && std::mem::replace(is_gone, true) {
///             at.ignore_jump();
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table rule",
    note = "implement `TableRule`; a `HouseRule` goes to `with_house_rule`"
)]
#[allow(unused_variables, reason = "the names document the hooks")]
pub trait TableRule: Send + Sync + 'static {
    /// What the rule remembers about each player, for the whole game.
    type Memory: Memory;

    /// What it remembers about the table.
    type Shared: Memory;

    /// Called before the dice are thrown, for every roll.
    fn on_throw(
        &self,
        at: &mut AtThrow<'_, Rivals>,
        memory: &mut Self::Memory,
        shared: &mut Self::Shared,
    ) {
    }

    /// Called when the doubles policy has voided the roll and placed the pawn.
    fn on_void(
        &self,
        at: &mut AtVoid<'_, Rivals>,
        memory: &mut Self::Memory,
        shared: &mut Self::Shared,
    ) {
    }

    /// Called when the roll stands, before the pawn moves.
    fn on_roll(
        &self,
        at: &mut AtRoll<'_, Rivals>,
        memory: &mut Self::Memory,
        shared: &mut Self::Shared,
    ) {
    }

    /// Called at each landing that is not on the goal, before its jump.
    fn on_arrive(
        &self,
        at: &mut AtArrive<'_, Rivals>,
        memory: &mut Self::Memory,
        shared: &mut Self::Shared,
    ) {
    }

    /// Called once, when a pawn that landed has stopped, and not finished.
    fn on_rest(
        &self,
        at: &mut AtRest<'_, Rivals>,
        memory: &mut Self::Memory,
        shared: &mut Self::Shared,
    ) {
    }

    /// The name in notes, snapshots and records. The default is the type's name in words; a rule
    /// with settings should include them.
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

/// The empty [`TableRule`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoTableRule;

impl TableRule for NoTableRule {
    type Memory = ();
    type Shared = ();

    fn properties(&self) -> Properties {
        Properties::NEVER_ACTS
    }

    fn describe(&self) -> Description {
        Description::default()
    }
}
