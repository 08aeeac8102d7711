//! A game file as serde data.

use std::collections::BTreeMap;

use ladders_board::{Board, Jump};
use ladders_dice::DiceSpec;
use ladders_rules::internal::{Counter, Rule, WrittenData};
use ladders_rules::{RuleSet, Variant, WrittenRules};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::game_file::{DEFAULT_SIZE, FORMAT, cell_key};
use crate::{FileError, GameFile};

/// The keys of the canonical form, in their order. Those of format 2 are written only if needed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Canonical {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default = "default_size")]
    size: u32,
    start: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
    jumps: Vec<Jump>,
    chains: Flattened,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<Vec<String>>,
    dice: DiceSpec,
    rules: RuleSet,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<CellKey, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    counters: BTreeMap<String, Counter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    house_rules: Vec<Rule>,
}

fn default_size() -> u32 {
    DEFAULT_SIZE
}

/// The canonical form has no chain left to follow.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Flattened {
    #[default]
    Reject,
}

/// A cell as the key of a table, which is text in every format.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CellKey(u32);

impl Serialize for CellKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for CellKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        cell_key(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

impl GameFile {
    /// Whether it holds anything that release 0.1.0 cannot read.
    fn needs_format_2(&self) -> bool {
        !self.variant.rules().written_rules().is_empty()
            || self.variant.dice().faces().is_some()
            || self.variant.board().jumps().iter().any(|jump| jump.to() == 0)
            || self.variant.board().has_early_goal()
            || !self.labels.is_empty()
            || self.instructions.is_some()
    }
}

impl Serialize for GameFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, rules) = (self.variant.board(), self.variant.rules());
        let WrittenData { counters, house_rules } = rules.written_rules().clone().into();
        let canonical = Canonical {
            format: self.needs_format_2().then_some(FORMAT),
            name: self.name.clone(),
            size: board.size(),
            start: board.start(),
            goal: board.has_early_goal().then_some(board.goal()),
            jumps: board.jumps().to_vec(),
            chains: Flattened::Reject,
            columns: self.columns,
            instructions: self.instructions.clone(),
            dice: self.variant.dice().clone(),
            rules: rules.clone().with_written_rules(WrittenRules::default()),
            labels: self.labels().map(|(cell, text)| (CellKey(cell), text.to_owned())).collect(),
            counters,
            house_rules,
        };
        canonical.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Canonical::deserialize(deserializer)?.checked().map_err(de::Error::custom)
    }
}

impl Canonical {
    fn checked(self) -> Result<GameFile, Box<dyn std::error::Error>> {
        if let Some(format) = self.format.filter(|&format| format != FORMAT) {
            return Err(FileError::of_format(format).into());
        }
        if self.goal.is_some() && self.format.is_none() {
            return Err(format!("goal needs `format = {FORMAT}`").into());
        }
        if !self.rules.written_rules().is_empty() {
            return Err("house_rules and counters belong at the top level, not under rules".into());
        }
        let board = Board::builder(self.size).start(self.start).allow_jumps_to_start();
        let board = board.goal(self.goal.unwrap_or(self.size));
        let written = WrittenData { counters: self.counters, house_rules: self.house_rules };
        let variant = Variant::new(board.jumps(self.jumps).build()?)
            .with_dice(self.dice)
            .with_rules(self.rules.with_written_rules(written.try_into()?))?;
        let mut game = GameFile::new(variant).with_name(&self.name.unwrap_or_default())?;
        game = self.columns.into_iter().try_fold(game, GameFile::with_columns)?;
        game = self.instructions.into_iter().try_fold(game, GameFile::with_instructions)?;
        let mut labels = self.labels.into_iter();
        Ok(labels.try_fold(game, |game, (CellKey(cell), text)| game.with_label(cell, &text))?)
    }
}
