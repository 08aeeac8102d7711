//! Game ids and tokens, and other things that nobody may guess.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::problem::Problem;

const ID_BYTES: usize = 12;
const TOKEN_BYTES: usize = 16;

/// Whoever has it may watch the game, and join it before the start.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct GameId(String);

impl GameId {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_hex = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        (is_hex && text.len() == 2 * ID_BYTES).then(|| Self(text.to_owned()))
    }

    /// Every node derives the same id, so that racing requests make one rematch.
    pub(crate) fn of_rematch(&self) -> Self {
        Self(hex::encode(&Sha256::digest(format!("rematch of {self}"))[..ID_BYTES]))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// All that is kept of a token. A token has 128 random bits, so its hash needs no salt, and the
/// time that comparing hashes takes tells nothing of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TokenHash(String);

impl TokenHash {
    pub(crate) fn of(token: &str) -> Self {
        Self(hex::encode(Sha256::digest(token)))
    }
}

/// What a request's id and token are made from: its `Idempotency-Key`, so that any node makes the
/// same ones again without having stored them, or else the system's randomness.
pub(crate) struct Seed {
    text: String,
    is_key: bool,
}

impl Seed {
    pub(crate) fn random() -> Result<Self, Problem> {
        Ok(Self { text: random_hex::<32>()?, is_key: false })
    }

    pub(crate) fn key(text: &str) -> Self {
        Self { text: text.to_owned(), is_key: true }
    }

    pub(crate) fn game_id(&self) -> GameId {
        GameId(self.derive("game", ID_BYTES))
    }

    pub(crate) fn host_token(&self) -> String {
        self.derive("host", TOKEN_BYTES)
    }

    pub(crate) fn player_token(&self, game: &GameId) -> String {
        self.derive(&format!("player in {game}"), TOKEN_BYTES)
    }

    /// What tells that a join of `game` is a repeat, if the request has a key.
    pub(crate) fn join_key(&self, game: &GameId) -> Option<TokenHash> {
        self.is_key.then(|| TokenHash(self.derive(&format!("join of {game}"), TOKEN_BYTES)))
    }

    /// What is derived for one `purpose` tells nothing of the seed, or of any other.
    fn derive(&self, purpose: &str, bytes: usize) -> String {
        hex::encode(&Sha256::digest(format!("{purpose}\n{}", self.text))[..bytes])
    }
}

/// The `items` in an order that the operating system draws.
pub(crate) fn shuffled<T>(items: Vec<T>) -> Result<Vec<T>, Problem> {
    let lots = items.into_iter().map(|item| Ok((getrandom::u64()?, item)));
    let mut lots: Vec<_> =
        lots.collect::<Result<_, getrandom::Error>>().map_err(Problem::internal)?;
    lots.sort_by_key(|&(lot, _)| lot);
    Ok(lots.into_iter().map(|(_, item)| item).collect())
}

fn random_hex<const BYTES: usize>() -> Result<String, Problem> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Problem::internal)?;
    Ok(hex::encode(bytes))
}
