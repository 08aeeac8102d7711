use serde::{Deserialize, Serialize};

use super::{Choice, Wording};
use crate::policy::Part;
use crate::{Description, Interaction, Properties, Table};

/// The built-in fates of rivals on the cell where a pawn comes to rest. Pawns always share the
/// start and the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Collision {
    /// They stay.
    #[default]
    Share,
    /// They go to the start.
    Bump,
    /// They go to the cell that the mover came from.
    Swap,
}

impl Choice for Collision {
    const ALL: &[Self] = &[Self::Share, Self::Bump, Self::Swap];

    fn wording(self) -> Wording {
        match self {
            Self::Share => Wording::new("share", "Share the cell"),
            Self::Bump => Wording::new("bump", "Bump to start").told(
                "Bump rivals to the start",
                "Stop on another player, and they go back to the start.",
            ),
            Self::Swap => Wording::new("swap", "Swap places").told(
                "Swap places with rivals",
                "Stop on another player, and they go to where you came from.",
            ),
        }
    }
}

impl Interaction for Collision {
    fn describe(&self) -> Description {
        Part::Collision(*self).into()
    }

    fn properties(&self) -> Properties {
        match self {
            Self::Share => Properties::NEVER_ACTS,
            Self::Bump | Self::Swap => {
                Properties::READS_ONLY_TOTALS
                    | Properties::ONLY_DISPLACES
                    | Properties::CLEARS_THE_CELL
            }
        }
    }

    #[inline]
    fn after_move(&self, table: &mut Table<'_>) {
        let start = table.board().start();
        let destination = match self {
            _ if table.to() == start => return,
            Self::Share => return,
            Self::Bump => start,
            Self::Swap => table.from(),
        };
        for (seat, cell) in table.rivals() {
            if cell == table.to() {
                table.place(seat, destination);
            }
        }
    }

    fn name(&self) -> String {
        self.wording().word.to_owned()
    }
}
