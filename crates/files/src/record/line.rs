//! What the lines of a record hold.

use std::collections::BTreeMap;

use ladders_engine::{Game, TurnResult};
use ladders_rules::{Rules, Variant};
use serde::{Deserialize, Serialize};

use crate::GameFile;

/// The format that is written, and the newest that is read.
pub(super) const FORMAT: u64 = 1;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    format: u64,
    pub(super) game: GameFile,
    pub(super) players: Vec<String>,
    /// The name of the user's policy in each slot that has one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) policies: BTreeMap<String, String>,
}

impl Header {
    pub(super) fn of<R: Rules, D>(game: &Game<R, D>) -> Self {
        let variant = game.variant();
        let built_in = Variant::clone(variant)
            .with_rules(variant.rules().built_in())
            .expect("a variant's built-in rules were checked on its board");
        Self {
            format: FORMAT,
            game: GameFile::new(built_in),
            players: game.players().map(str::to_owned).collect(),
            policies: custom_policies(variant.rules()),
        }
    }

    pub(super) fn has_rules(&self, rules: &impl Rules) -> bool {
        rules.built_in() == *self.game.variant().rules() && custom_policies(rules) == self.policies
    }

    pub(super) fn describes<R: Rules, D>(&self, game: &Game<R, D>) -> bool {
        let (recorded, given) = (self.game.variant(), game.variant());
        (recorded.board(), recorded.dice()) == (given.board(), given.dice())
            && self.has_rules(given.rules())
            && game.players().eq(self.players.iter().map(|name| name.trim()))
    }
}

pub(super) fn custom_policies(rules: &impl Rules) -> BTreeMap<String, String> {
    rules.custom_policies().into_iter().map(|(slot, name)| (slot.to_owned(), name)).collect()
}

/// Any later line.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Entry {
    Roll(TurnResult),
    Undo(Undo),
}

/// Cancels the last roll that stands, whose number it repeats.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Undo {
    pub(super) undo: u64,
}

pub(super) fn write_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a record's lines have only text for keys") + "\n"
}
