//! The serialised form of a board. It names the goal only if that is not the last cell.
//!
//! A binary format, such as postcard, may be unable to leave a field out. So in those a board has
//! a fixed list of fields, which does not include the goal.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Board, Jump};

#[derive(Serialize)]
#[serde(rename = "Board")]
struct Written<'a> {
    size: u32,
    start: u32,
    jumps: &'a [Jump],
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let goal = self.has_early_goal().then_some(self.goal());
        if goal.is_some() && !serializer.is_human_readable() {
            return Err(ser::Error::custom(
                "a goal before the last cell needs a human-readable format, such as JSON",
            ));
        }
        let (size, start, jumps) = (self.size(), self.start(), self.jumps());
        Written { size, start, jumps, goal }.serialize(serializer)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Readable {
    size: u32,
    #[serde(default)]
    start: u32,
    #[serde(default)]
    jumps: Vec<Jump>,
    #[serde(default)]
    goal: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Compact {
    size: u32,
    #[serde(default)]
    start: u32,
    #[serde(default)]
    jumps: Vec<Jump>,
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Readable { size, start, jumps, goal } = if deserializer.is_human_readable() {
            Readable::deserialize(deserializer)?
        } else {
            let Compact { size, start, jumps } = Compact::deserialize(deserializer)?;
            Readable { size, start, jumps, goal: None }
        };
        let builder = Self::builder(size).start(start).goal(goal.unwrap_or(size));
        builder.allow_jumps_to_start().jumps(jumps).build().map_err(de::Error::custom)
    }
}
