//! What the log of a game holds, as JSON. Stored games depend on these names.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Bytes;
use ladders_engine::{Input, TurnResult};
use ladders_files::GameFile;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use crate::clock::Millis;
use crate::secret::{GameId, TokenHash};

/// Facts that hold together or not at all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// It comes first, since the store tells entries apart by how they begin.
    pub(crate) at: Millis,
    /// Who rolled or answered. Release 0.1.0 did not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) by: Option<By>,
    /// In a game that plays by itself, the earliest time for the server's next move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) not_before: Option<Millis>,
    pub(crate) facts: Vec<Fact>,
}

impl Entry {
    pub(crate) fn new(at: Millis, facts: Vec<Fact>) -> Self {
        Self { at, by: None, not_before: None, facts }
    }

    /// The time of the entry whose JSON begins so.
    pub(crate) fn time_in(beginning: &str) -> Option<Millis> {
        beginning.strip_prefix(r#"{"at":"#)?.split(',').next()?.parse().ok()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    /// The first fact of every log.
    Created(Box<Setup>),
    Joined(Seat),
    /// In the lobby this player's seat goes. Later, a bot takes it.
    Left(String),
    /// The players in a new order.
    Shuffled(Vec<String>),
    Started,
    /// This player has a seat in a rematch, and has not yet come to it.
    Awaited(String),
    Arrived(String),
    /// A throw or answers, from 0, after which the roll waits for an answer.
    Given(Vec<Input>),
    /// The whole event, and not only its faces, so that a replay that differs is noticed.
    Rolled(TurnResult),
    Abandoned(Abandonment),
    Rematch(GameId),
}

impl Fact {
    /// Whether it is a player's part in a roll.
    pub(crate) fn is_move(&self) -> bool {
        matches!(self, Self::Given(_) | Self::Rolled(_))
    }
}

/// Who made a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum By {
    Player,
    /// The server, for a person whose time was up.
    Timer,
    Bot,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: StoredGame,
    /// The name of the user's policy in each slot that has one.
    pub(crate) policies: BTreeMap<String, String>,
    pub(crate) host: TokenHash,
    pub(crate) turn_seconds: Option<u32>,
    pub(crate) max_rolls: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) idle_rounds: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rematch_of: Option<GameId>,
}

/// A game file and its canonical JSON, which may be large, and so is made once and shared.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame {
    file: Arc<GameFile>,
    json: Json,
}

#[derive(Clone, Debug)]
struct Json(Arc<RawValue>);

impl AsRef<[u8]> for Json {
    fn as_ref(&self) -> &[u8] {
        self.0.get().as_bytes()
    }
}

impl StoredGame {
    pub(crate) fn json(&self) -> Bytes {
        Bytes::from_owner(self.json.clone())
    }
}

impl From<GameFile> for StoredGame {
    fn from(file: GameFile) -> Self {
        let json = to_raw_value(&file).expect("a game file has only text for keys");
        Self { file: Arc::new(file), json: Json(json.into()) }
    }
}

impl std::ops::Deref for StoredGame {
    type Target = GameFile;

    fn deref(&self) -> &GameFile {
        &self.file
    }
}

impl Serialize for StoredGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for StoredGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let file = serde_json::from_str(json.get()).map_err(de::Error::custom)?;
        Ok(Self { file: Arc::new(file), json: Json(json.into()) })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) name: String,
    /// A bot has none.
    pub(crate) token: Option<TokenHash>,
    /// The `Idempotency-Key` of the request that took it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) key: Option<TokenHash>,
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
    /// The host ended it.
    EndedByHost,
    /// No person rolled in its `idle_rounds`.
    EveryoneLeft,
}
