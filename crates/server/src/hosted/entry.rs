//! What the log of a game holds, as JSON. Stored games depend on these names.

use std::collections::BTreeMap;

use ladders_engine::TurnResult;
use ladders_files::GameFile;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Millis;
use crate::secret::{GameId, TokenHash};

/// Facts that hold together or not at all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) at: Millis,
    pub(crate) facts: Vec<Fact>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    /// The first fact of every log.
    Created(Box<Setup>),
    Joined(Seat),
    Started,
    /// The whole event, and not only its faces, so that a replay that differs is noticed.
    Rolled(TurnResult),
    Abandoned(Abandonment),
    Rematch(GameId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: GameFile,
    /// The name of the user's policy in each slot that has one.
    pub(crate) policies: BTreeMap<String, String>,
    pub(crate) host: TokenHash,
    pub(crate) turn_seconds: Option<u32>,
    pub(crate) max_rolls: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) name: String,
    /// A bot has none.
    pub(crate) token: Option<TokenHash>,
}

impl Seat {
    pub(crate) fn is_bot(&self) -> bool {
        self.token.is_none()
    }
}

/// Why a game was closed before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Abandonment {
    /// Nobody can finish any more.
    CannotEnd,
    /// It reached the server's limit on rolls.
    TooManyRolls,
}
