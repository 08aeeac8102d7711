use super::{Context, Description, Properties, name_of_type};

/// Decides what becomes of a roll that would pass the last cell, which on most boards is the goal.
/// Built in: [`Overshoot`](crate::Overshoot).
///
/// ```
/// # use ladders_rules::{Context, Move, OvershootPolicy};
/// /// The pawn counts on from the start.
/// struct WrapAround;
///
/// impl OvershootPolicy for WrapAround {
///     fn resolve(&self, cx: &Context<'_>) -> Move {
///         Move::To(cx.board().start() + cx.excess())
///     }
/// }
/// assert_eq!(WrapAround.name(), "wrap around");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an overshoot policy",
    note = "use `Overshoot::Stay`, `Overshoot::Bounce` or `Overshoot::Allow`, or implement `OvershootPolicy`"
)]
pub trait OvershootPolicy: Send + Sync + 'static {
    /// Called only when [`Context::excess`] is above 0.
    fn resolve(&self, cx: &Context<'_>) -> Move;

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

/// An [`OvershootPolicy`]'s answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// The pawn does not move, and nothing follows.
    Stay,
    /// The pawn lands on this cell, and takes any jump from it.
    To(u32),
}
