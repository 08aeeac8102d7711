use std::fmt;

use ladders_board::Jump;
use ladders_dice::Roll;
use serde::{Deserialize, Serialize};

use crate::Note;
use crate::note::Notes;

/// Why a pawn is where a roll left it: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The doubles policy voided the roll.
    Forfeit,
    /// The pawn was not allowed to move.
    NoMove,
    /// The pawn reached the goal.
    Win,
    /// The pawn slid down a snake.
    Snake,
    /// The pawn climbed a ladder.
    Ladder,
    /// The pawn landed and took no jump, or a policy moved it on afterwards.
    Moved,
}

impl Reason {
    /// Why a pawn rests where it does, if not on the goal, given the jump that brought it there.
    #[inline]
    pub(crate) fn after(jump: Option<Jump>) -> Self {
        match jump {
            None => Self::Moved,
            Some(jump) if jump.is_snake() => Self::Snake,
            Some(_) => Self::Ladder,
        }
    }
}

/// Displays as it is serialised, such as `no_move`.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Forfeit => "forfeit",
            Self::NoMove => "no_move",
            Self::Win => "win",
            Self::Snake => "snake",
            Self::Ladder => "ladder",
            Self::Moved => "moved",
        })
    }
}

/// What [`Variant::step`](crate::Variant::step) did, told by seats. A game turns it into an event
/// with a number and names.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Transition {
    pub(crate) seat: usize,
    pub(crate) roll: Roll,
    pub(crate) from: u32,
    pub(crate) landed: Option<u32>,
    pub(crate) to: u32,
    pub(crate) reason: Reason,
    pub(crate) bounced: bool,
    pub(crate) rolls_again: bool,
    pub(crate) loses_turn: bool,
    pub(crate) displaced: Box<[Displacement]>,
    pub(crate) passed_over: Box<[usize]>,
    pub(crate) notes: Notes<usize>,
}

impl Transition {
    /// The seat that rolled, from 0.
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The roll.
    #[inline]
    pub fn roll(&self) -> Roll {
        self.roll
    }

    /// The pawn's cell before the roll.
    #[inline]
    pub fn from(&self) -> u32 {
        self.from
    }

    /// The cell of the first landing, before any jump or house rule; `None` without a landing.
    #[inline]
    pub fn landed(&self) -> Option<u32> {
        self.landed
    }

    /// The cell where the pawn rests.
    #[inline]
    pub fn to(&self) -> u32 {
        self.to
    }

    /// Why it rests there.
    #[inline]
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Whether the roll passed the last cell, and the overshoot policy sent the pawn back.
    #[inline]
    pub fn bounced(&self) -> bool {
        self.bounced
    }

    /// Whether the same turn goes on with another roll.
    #[inline]
    pub fn rolls_again(&self) -> bool {
        self.rolls_again
    }

    /// Whether the roll costs the player a turn or more.
    #[inline]
    pub fn loses_turn(&self) -> bool {
        self.loses_turn
    }

    /// The rivals whose cells changed, in seat order.
    #[inline]
    pub fn displaced(&self) -> &[Displacement] {
        &self.displaced
    }

    /// The seats that spent an owed turn before the next roll, in order, once for each turn.
    #[inline]
    pub fn passed_over(&self) -> &[usize] {
        &self.passed_over
    }

    /// What house rules did, in order. A roll that only the built-in rules touched has none.
    #[inline]
    pub fn notes(&self) -> &[Note<usize>] {
        self.notes.all()
    }
}

// Users' snapshots may hold the debug form, so it shows notes only where there are some.
impl fmt::Debug for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Transition");
        macro_rules! show {
            ($($field:ident),+) => { $(shown.field(stringify!($field), &self.$field);)+ };
        }
        show!(seat, roll, from, landed, to, reason, bounced, rolls_again, loses_turn);
        show!(displaced, passed_over);
        if !self.notes().is_empty() {
            shown.field("notes", &self.notes());
        }
        shown.finish()
    }
}

/// A rival's move in a [`Transition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Displacement {
    pub(crate) seat: usize,
    pub(crate) from: u32,
    pub(crate) to: u32,
}

impl Displacement {
    /// The rival's seat, from 0.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The rival's cell before the roll.
    pub fn from(&self) -> u32 {
        self.from
    }

    /// The rival's cell after it.
    pub fn to(&self) -> u32 {
        self.to
    }
}
