use ladders_board::{Board, Jump};
use ladders_dice::DiceSpec;
use ladders_rules::{RuleSet, Variant};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::text::quoted;
use crate::{FileError, FileFault};

pub(crate) const MAX_NAME_LENGTH: usize = 64;
pub(crate) const DEFAULT_SIZE: u32 = 100;

/// What a game file holds: a variant of built-in rules, its name, and how wide to draw it.
///
/// It is serialised in the canonical form, and deserialised only from that shape. A
/// [`Reader`](crate::Reader) reads every other form.
///
/// ```
/// # use {ladders_board::Board, ladders_files::GameFile};
/// let game = GameFile::new(Board::builder(30).ladders([(4, 14)]).build()?).with_name("Short")?;
/// assert!(game.to_toml().starts_with("name = \"Short\"\nsize = 30\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct GameFile {
    pub(crate) name: Option<String>,
    pub(crate) columns: Option<u32>,
    pub(crate) variant: Variant,
}

impl GameFile {
    /// The JSON Schema of a game file, for editors.
    pub const SCHEMA: &str = include_str!("../game.schema.json");

    /// A nameless file of a variant, or of a board with the plain dice and rules.
    pub fn new(variant: impl Into<Variant>) -> Self {
        Self { name: None, columns: None, variant: variant.into() }
    }

    /// Sets the name: at most 64 characters and no control characters. It is trimmed, and an
    /// empty name is none.
    pub fn with_name(self, name: &str) -> Result<Self, FileError> {
        Ok(Self { name: checked_name(name)?, ..self })
    }

    /// Sets the number of cells in a row of a drawing.
    pub fn with_columns(self, columns: u32) -> Result<Self, FileError> {
        Ok(Self { columns: Some(checked_columns(columns)?), ..self })
    }

    /// Replaces the variant, and keeps the name and the columns.
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of cells in a row of a drawing, if the file says.
    pub fn columns(&self) -> Option<u32> {
        self.columns
    }

    /// The board, the dice and the rules.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }
}

impl From<GameFile> for Variant {
    fn from(game: GameFile) -> Self {
        game.variant
    }
}

pub(crate) fn checked_name(name: &str) -> Result<Option<String>, FileFault> {
    let name = name.trim();
    let refuse = |why: String| Err(FileFault::new(format!("the name {} {why}", quoted(name))));
    match name.chars().count() {
        0 => Ok(None),
        length if length > MAX_NAME_LENGTH => {
            refuse(format!("has {length} characters, over the limit of {MAX_NAME_LENGTH}"))
        }
        _ if name.contains(char::is_control) => refuse("has a control character".to_owned()),
        _ => Ok(Some(name.to_owned())),
    }
}

pub(crate) fn checked_columns(columns: u32) -> Result<u32, FileFault> {
    if (1..=Board::MAX_SIZE).contains(&columns) {
        return Ok(columns);
    }
    Err(FileFault::new(format!("columns is {columns}, but must be 1 to {}", Board::MAX_SIZE)))
}

/// The keys of the canonical form, in their order.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Canonical {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    size: u32,
    start: u32,
    jumps: Vec<Jump>,
    chains: Flattened,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<u32>,
    dice: DiceSpec,
    rules: RuleSet,
}

/// The canonical form has no chain left to follow.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Flattened {
    Reject,
}

impl Default for Canonical {
    fn default() -> Self {
        Self {
            name: None,
            size: DEFAULT_SIZE,
            start: 0,
            jumps: Vec::new(),
            chains: Flattened::Reject,
            columns: None,
            dice: DiceSpec::default(),
            rules: RuleSet::new(),
        }
    }
}

impl Serialize for GameFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.variant.board();
        let canonical = Canonical {
            name: self.name.clone(),
            size: board.size(),
            start: board.start(),
            jumps: board.jumps().to_vec(),
            chains: Flattened::Reject,
            columns: self.columns,
            dice: self.variant.dice().clone(),
            rules: self.variant.rules().clone(),
        };
        canonical.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let data = Canonical::deserialize(deserializer)?;
        let board = Board::builder(data.size).start(data.start).jumps(data.jumps).build();
        let variant = Variant::new(board.map_err(de::Error::custom)?).with_dice(data.dice);
        Ok(Self {
            name: checked_name(&data.name.unwrap_or_default()).map_err(de::Error::custom)?,
            columns: data.columns.map(checked_columns).transpose().map_err(de::Error::custom)?,
            variant: variant.with_rules(data.rules).map_err(de::Error::custom)?,
        })
    }
}
