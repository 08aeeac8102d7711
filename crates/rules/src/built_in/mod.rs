//! The rules that a game file can name. Each is one value, for files and for generics alike.

mod choice;
mod collision;
mod extra_roll;
mod overshoot;
mod special_cells;

use serde::{Deserialize, Serialize};

pub use choice::{Choice, Wording};
pub use collision::Collision;
pub use extra_roll::{ExtraRoll, Streak, StreakPenalty, Trigger};
pub use overshoot::Overshoot;
pub(crate) use special_cells::SpecialCells;

use crate::{Description, HouseRule, Properties};

/// When the game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// When the first player reaches the goal.
    #[default]
    First,
    /// When one player is left, who takes the last rank. A lone player plays to the goal.
    Ranked,
}

impl Choice for Finish {
    const ALL: &[Self] = &[Self::First, Self::Ranked];

    fn wording(self) -> Wording {
        match self {
            Self::First => {
                Wording::new("first", "One finishes").told("", "The first to reach {goal} wins!")
            }
            Self::Ranked => Wording::new("ranked", "All are ranked").told(
                "Play on for every place",
                "The first to reach {goal} wins. The rest play on for places.",
            ),
        }
    }
}

/// The empty [`HouseRule`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoHouseRule;

impl HouseRule for NoHouseRule {
    type Memory = ();

    fn describe(&self) -> Description {
        Description::default()
    }

    fn properties(&self) -> Properties {
        Properties::NEVER_ACTS
    }
}

pub(crate) fn sorted_set(numbers: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

pub(crate) fn joined(numbers: &[u32], separator: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}
