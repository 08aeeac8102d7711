//! How a player makes the choices that rules offer.

mod bot;
mod guide;
mod point;

use std::fmt;
use std::str::FromStr;

pub use bot::Bot;
pub(crate) use guide::Guide;
pub(crate) use point::Point;
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// How players choose. It makes no difference to a game without choices.
///
/// It is displayed, parsed and serialised as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Strategy {
    /// A lone pawn makes its chance of finishing as high as it can, and then its mean turns as
    /// low. Each of two players makes their own chance less the rival's as high as they can. More
    /// players, or two whose game is too much work, follow [`Solo`](Self::Solo).
    #[default]
    Best,
    /// Each does what is best for a lone pawn, and takes the first option where a lone pawn is
    /// never asked.
    Solo,
    /// Always the first option.
    First,
    /// Each option with the same chance.
    Random,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &'static [Self] = &[Self::Best, Self::Solo, Self::First, Self::Random];

    const fn word(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Solo => "solo",
            Self::First => "first",
            Self::Random => "random",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// A word that names no [`Strategy`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{word:?} is not a strategy: use best, solo, first or random")]
pub struct UnknownStrategy {
    word: String,
}

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(word: &str) -> Result<Self, UnknownStrategy> {
        let named = Self::ALL.iter().find(|strategy| strategy.word() == word);
        named.copied().ok_or_else(|| UnknownStrategy { word: word.to_owned() })
    }
}
