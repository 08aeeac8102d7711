use std::fmt;

use serde::{Deserialize, Serialize};

/// A snake or a ladder; its direction tells which. Serialised as `[from, to]`.
///
/// ```
/// # use ladders_board::Jump;
/// assert!(Jump::new(17, 7).is_snake());
/// assert!(Jump::new(4, 14).is_ladder());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub struct Jump {
    from: u32,
    to: u32,
}

impl Jump {
    /// A jump between two cells. The board that takes it checks it.
    pub const fn new(from: u32, to: u32) -> Self {
        Self { from, to }
    }

    /// The snake's head or the ladder's foot.
    pub const fn from(self) -> u32 {
        self.from
    }

    /// The snake's tail or the ladder's top.
    pub const fn to(self) -> u32 {
        self.to
    }

    /// Whether it leads down.
    pub const fn is_snake(self) -> bool {
        self.to < self.from
    }

    /// Whether it leads up.
    pub const fn is_ladder(self) -> bool {
        self.to > self.from
    }
}

impl From<(u32, u32)> for Jump {
    fn from((from, to): (u32, u32)) -> Self {
        Self { from, to }
    }
}

impl From<Jump> for (u32, u32) {
    fn from(jump: Jump) -> Self {
        (jump.from, jump.to)
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.to)
    }
}
