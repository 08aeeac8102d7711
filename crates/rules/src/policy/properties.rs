use std::ops::{BitAnd, BitOr};

/// What a policy promises about itself. Analysis and simulation take short cuts only where every
/// policy allows them, so a true promise changes no result: it makes the same one come sooner, or be
/// exact where it would be sampled. A false promise gives wrong figures.
///
/// ```
/// # use ladders_rules::{Context, Move, OvershootPolicy, Properties};
/// struct BackToStart;
///
/// impl OvershootPolicy for BackToStart {
///     fn resolve(&self, cx: &Context<'_>) -> Move {
///         Move::To(cx.board().start())
///     }
///
///     fn properties(&self) -> Properties {
///         Properties::READS_ONLY_TOTALS
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Properties(u8);

impl Properties {
    /// No promise, which is always safe.
    pub const NONE: Self = Self(0);

    /// It treats 2+5 as it treats 5+2.
    pub const IGNORES_FACE_ORDER: Self = Self(1);

    /// It reads no more of a roll than its total, and whether it is doubles.
    pub const READS_ONLY_TOTALS: Self = Self(1 << 1 | Self::IGNORES_FACE_ORDER.0);

    /// It treats all seats alike. It may follow the turn order, but reads no seat's number.
    pub const IGNORES_SEAT_NUMBERS: Self = Self(1 << 2);

    /// For an [`Interaction`](crate::Interaction): it moves only the rivals on the mover's cell,
    /// all to one cell. Neither that cell nor the mover's own move depends on where any rival is.
    pub const ONLY_DISPLACES: Self = Self(1 << 3 | Self::IGNORES_SEAT_NUMBERS.0);

    /// For an `Interaction`: it leaves no rival on the cell where the mover lands, unless that is the start.
    pub const CLEARS_THE_CELL: Self = Self(1 << 4);

    /// For a [`TableRule`](crate::TableRule): it neither looks at a rival nor moves one, so all
    /// that it shares is its memory. Analysis may then call it with a cell and a shared memory
    /// that no real game brings together.
    pub const IGNORES_RIVALS: Self = Self(1 << 6 | Self::IGNORES_SEAT_NUMBERS.0);

    /// It does nothing at all, like [`Collision::Share`](crate::Collision::Share). An interaction
    /// or a table rule that promises this is never called, not even in play.
    pub const NEVER_ACTS: Self =
        Self(1 << 5 | Self::READS_ONLY_TOTALS.0 | Self::ONLY_DISPLACES.0 | Self::IGNORES_RIVALS.0);

    /// Whether all of `promises` are made.
    #[inline]
    pub const fn contains(self, promises: Self) -> bool {
        self.0 & promises.0 == promises.0
    }

    /// The promises of policies that act one after the other. One that never acts breaks none.
    pub(crate) fn of_all(each: impl IntoIterator<Item = Self>) -> Self {
        let acting = each.into_iter().filter(|one| !one.contains(Self::NEVER_ACTS));
        acting.reduce(BitAnd::bitand).unwrap_or(Self::NEVER_ACTS)
    }
}

/// The promises of either side.
impl BitOr for Properties {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The promises that both sides make, for a policy that is made of two.
impl BitAnd for Properties {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
