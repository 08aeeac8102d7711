use super::{Context, Description, Memory, Properties, name_of_type};

/// Decides which rolls earn another roll, and which are void. Built in:
/// [`ExtraRoll`](crate::ExtraRoll).
///
/// ```
/// # use ladders_rules::{Context, DoublesPolicy, Verdict};
/// /// A one earns another roll, once in a turn.
/// struct SecondChance;
///
/// impl DoublesPolicy for SecondChance {
///     type Streak = bool;
///
///     fn judge(&self, cx: &Context<'_>, used: &mut bool) -> Verdict {
///         if cx.roll().total() > 1 || *used {
///             return Verdict::Pass;
///         }
///         *used = true;
///         Verdict::Again
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a doubles policy",
    note = "use `ExtraRoll::on_doubles()` or `ExtraRoll::on_totals([6])`, or implement `DoublesPolicy`"
)]
pub trait DoublesPolicy: Send + Sync + 'static {
    /// What the policy remembers within a turn. It is reset when the turn ends.
    type Streak: Memory;

    /// Called first, for every roll.
    fn judge(&self, cx: &Context<'_>, streak: &mut Self::Streak) -> Verdict;

    /// The name in transcripts, snapshots and records. The default is the type's name in words;
    /// a policy with settings should include them.
    fn name(&self) -> String {
        name_of_type::<Self>()
    }

    /// What the policy promises about itself, to speed up analysis. The default is nothing.
    fn properties(&self) -> Properties {
        Properties::NONE
    }

    /// The policy as players are told of it. The default gives only its name.
    fn describe(&self) -> Description {
        Description::new(self.name())
    }
}

/// A [`DoublesPolicy`]'s answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The roll is played, and earns nothing more.
    Pass,
    /// The roll is played, and the player rolls again.
    Again,
    /// The roll is void and the turn ends.
    Forfeit {
        /// Where the pawn is put, which is not the goal. That is not a landing.
        to: u32,
    },
}
