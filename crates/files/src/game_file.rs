use std::collections::BTreeMap;

use ladders_board::Board;
use ladders_rules::Variant;

use crate::text::quoted;
use crate::{FileError, FileFault};

/// The newest format. Format 1 is never named in a file.
pub(crate) const FORMAT: u64 = 2;
pub(crate) const MAX_NAME_LENGTH: usize = 64;
pub(crate) const MAX_TEXT_LENGTH: usize = 200;
pub(crate) const DEFAULT_SIZE: u32 = 100;

/// What a game file holds: a variant of built-in and written rules, its name, and how to draw it.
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
    pub(crate) labels: BTreeMap<u32, String>,
    pub(crate) instructions: Option<Vec<String>>,
    pub(crate) variant: Variant,
}

impl GameFile {
    /// The JSON Schema of a game file, for editors.
    pub const SCHEMA: &str = include_str!("../game.schema.json");

    /// A nameless file of a variant, or of a board with the plain dice and rules.
    pub fn new(variant: impl Into<Variant>) -> Self {
        let (labels, variant) = (BTreeMap::new(), variant.into());
        Self { name: None, columns: None, labels, instructions: None, variant }
    }

    /// Sets the name. It is trimmed, and an empty name is none.
    ///
    /// # Errors
    ///
    /// If it has over 64 characters, or a control character.
    pub fn with_name(self, name: &str) -> Result<Self, FileError> {
        Ok(Self { name: checked_name(name)?, ..self })
    }

    /// Sets the number of cells in a row of a drawing.
    ///
    /// # Errors
    ///
    /// Unless the number is 1 to 1,000,000.
    pub fn with_columns(self, columns: u32) -> Result<Self, FileError> {
        Ok(Self { columns: Some(checked_columns(columns)?), ..self })
    }

    /// Sets the text that pictures show on a cell. It changes no rule.
    ///
    /// # Errors
    ///
    /// If the board has no such cell, or the text has over 200 characters or a control character.
    pub fn with_label(mut self, cell: u32, text: &str) -> Result<Self, FileError> {
        self.set_label(cell, text)?;
        Ok(self)
    }

    /// Sets the sentences to print under the board, in place of the generated ones.
    ///
    /// # Errors
    ///
    /// If one has over 200 characters or a control character.
    pub fn with_instructions(
        mut self,
        sentences: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, FileError> {
        self.instructions = Some(Vec::new());
        sentences.into_iter().try_for_each(|sentence| self.add_instruction(sentence.as_ref()))?;
        Ok(self)
    }

    /// Replaces the variant, and keeps all else but the labels of cells that are gone.
    pub fn with_variant(mut self, variant: Variant) -> Self {
        self.labels.retain(|&cell, _| has_cell(variant.board(), cell));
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

    /// The cells that have a label, in ascending order, each with its text.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = (u32, &str)> {
        self.labels.iter().map(|(&cell, text)| (cell, text.as_str()))
    }

    /// The sentences to print under the board, if the file has its own.
    pub fn instructions(&self) -> Option<&[String]> {
        self.instructions.as_deref()
    }

    pub(crate) fn set_label(&mut self, cell: u32, text: &str) -> Result<(), FileFault> {
        if !has_cell(self.variant.board(), cell) {
            let size = self.variant.board().size();
            let message = format!(
                "the label {} is on cell {cell}, off the board of {size} cells",
                quoted(text)
            );
            return Err(FileFault::new(message).with_cells([cell]));
        }
        self.labels.insert(cell, checked_text("label", text, MAX_TEXT_LENGTH)?);
        Ok(())
    }

    pub(crate) fn add_instruction(&mut self, sentence: &str) -> Result<(), FileFault> {
        let sentence = checked_text("instruction", sentence, MAX_TEXT_LENGTH)?;
        self.instructions.get_or_insert_default().push(sentence);
        Ok(())
    }
}

impl From<GameFile> for Variant {
    fn from(game: GameFile) -> Self {
        game.variant
    }
}

fn has_cell(board: &Board, cell: u32) -> bool {
    (board.start().min(1)..=board.size()).contains(&cell)
}

pub(crate) fn checked_name(name: &str) -> Result<Option<String>, FileFault> {
    let name = checked_text("name", name.trim(), MAX_NAME_LENGTH)?;
    Ok(Some(name).filter(|name| !name.is_empty()))
}

fn checked_text(what: &str, text: &str, limit: usize) -> Result<String, FileFault> {
    let refuse = |why: &str| Err(FileFault::new(format!("the {what} {} {why}", quoted(text))));
    match text.chars().count() {
        length if length > limit => {
            refuse(&format!("has {length} characters, over the limit of {limit}"))
        }
        _ if text.contains(char::is_control) => refuse("has a control character"),
        _ => Ok(text.to_owned()),
    }
}

pub(crate) fn checked_columns(columns: u32) -> Result<u32, FileFault> {
    if (1..=Board::MAX_SIZE).contains(&columns) {
        return Ok(columns);
    }
    Err(FileFault::new(format!("columns is {columns}, but must be 1 to {}", Board::MAX_SIZE)))
}

/// The cell that the key of a table names, in its one spelling.
pub(crate) fn cell_key(key: &str) -> Result<u32, FileFault> {
    let cell = key.parse().ok().filter(|cell: &u32| cell.to_string() == key);
    cell.ok_or_else(|| FileFault::new(format!("{} is not the number of a cell", quoted(key))))
}

impl FileError {
    pub(crate) fn of_format(format: u64) -> Self {
        let known = format!("this version of Ladders knows only `format = {FORMAT}`");
        FileFault::new(format!("the file is in format {format}, and {known}")).into()
    }
}
