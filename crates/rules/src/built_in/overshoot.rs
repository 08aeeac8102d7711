use serde::{Deserialize, Serialize};

use super::{Choice, Wording};
use crate::policy::Part;
use crate::{Context, Description, Move, OvershootPolicy, Properties};

/// The built-in ways to treat a roll that would pass the last cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Overshoot {
    /// The pawn does not move, so the goal needs an exact roll.
    #[default]
    Stay,
    /// The pawn counts the rest backwards from the last cell, but never below the start.
    Bounce,
    /// The pawn lands on the goal.
    Allow,
}

impl Choice for Overshoot {
    const ALL: &[Self] = &[Self::Stay, Self::Bounce, Self::Allow];

    fn wording(self) -> Wording {
        const STAY: &str = "If your roll would take you past {last}, stay where you are.";
        const BOUNCE: &str = "If you roll past {last}, count the rest backwards.";
        match self {
            Self::Stay => Wording::new("stay", "Stay put")
                .told("Exact roll to finish", STAY)
                .told_with_early_goal("No roll past the last cell", STAY),
            Self::Bounce => Wording::new("bounce", "Bounce back")
                .told("Bounce off the goal", BOUNCE)
                .told_with_early_goal("Bounce off the last cell", BOUNCE),
            Self::Allow => Wording::new("allow", "Finish anyway")
                .told("Any roll finishes", "You need no exact roll to finish.")
                .told_with_early_goal(
                    "A roll past the last cell finishes",
                    "If you roll past {last}, go straight to the goal.",
                ),
        }
    }
}

impl OvershootPolicy for Overshoot {
    fn describe(&self) -> Description {
        Part::Overshoot(*self).into()
    }

    fn properties(&self) -> Properties {
        match self {
            Self::Stay | Self::Bounce | Self::Allow => Properties::READS_ONLY_TOTALS,
        }
    }

    #[inline]
    fn resolve(&self, cx: &Context<'_>) -> Move {
        let board = cx.board();
        match self {
            Self::Stay => Move::Stay,
            Self::Bounce => Move::To(board.size().saturating_sub(cx.excess()).max(board.start())),
            Self::Allow => Move::To(board.goal()),
        }
    }

    fn name(&self) -> String {
        self.wording().word.to_owned()
    }
}
