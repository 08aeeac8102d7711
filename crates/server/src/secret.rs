//! Game ids and tokens, from the operating system's randomness.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::problem::Problem;

const ID_BYTES: usize = 12;

/// Whoever has it may watch the game, and join it before the start.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct GameId(String);

impl GameId {
    pub(crate) fn random() -> Result<Self, Problem> {
        random_hex::<ID_BYTES>().map(Self)
    }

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

/// A token to hand out once, and its hash.
pub(crate) fn new_token() -> Result<(String, TokenHash), Problem> {
    let token = random_hex::<16>()?;
    let hash = TokenHash::of(&token);
    Ok((token, hash))
}

fn random_hex<const BYTES: usize>() -> Result<String, Problem> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Problem::internal)?;
    Ok(hex::encode(bytes))
}
