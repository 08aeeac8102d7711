use ladders_board::Board;

use crate::read::{self, Key, Options, Settings};
use crate::{FileError, FileWarning, GameFile, Preset, internal, strict};

/// Reads a game from a file's bytes or from a preset, and applies overrides before it checks it.
///
/// ```
/// # use ladders_files::Reader;
/// let reader = Reader::new().with_override("dice", "2d6")?;
/// let reading = reader.read("Start;End\n4;14\n17;7")?;
/// assert_eq!(reading.warnings()[0].code(), "size_assumed");
/// assert_eq!(reading.game().variant().dice().count(), 2);
/// # Ok::<(), ladders_files::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(crate) options: Options,
}

/// A game that was read, and what had to be assumed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    game: GameFile,
    warnings: Vec<FileWarning>,
}

impl Reader {
    /// The most bytes in a game file: 64 MiB.
    pub const MAX_BYTES: usize = 64 << 20;

    /// A reader with no overrides.
    pub fn new() -> Self {
        let overrides = Settings::default();
        Self { options: Options { overrides, max_size: Board::MAX_SIZE, keeps_jumps: true } }
    }

    /// Replaces a key of every game that is read. `key` and `value` are written as the command's
    /// flags are: `("dice", "2d6")`, `("extra-roll", "1,6")`. Of two for one key, the later holds.
    pub fn with_override(mut self, key: &str, value: &str) -> Result<Self, FileError> {
        self.options.overrides.replace(Key::of(key).ok_or_else(|| Key::unknown(key))?, value)?;
        Ok(self)
    }

    /// Refuses boards of more than `cells`, before anything of that size is built.
    pub fn with_max_size(self, cells: u32) -> Self {
        Self { options: Options { max_size: cells.min(Board::MAX_SIZE), ..self.options } }
    }

    /// Reads the preset of this name.
    pub fn read_preset(&self, name: &str) -> Result<Reading, FileError> {
        // Nobody has seen the text of a preset, so its lines would mean nothing.
        self.read(Preset::named(name)?.game().to_toml()).map_err(internal::without_lines)
    }

    /// Reads a file, which is recognised by its content.
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Reading, FileError> {
        let text = read::decode(bytes.as_ref())?;
        let (game, warnings) = match strict::read(&text, &self.options) {
            Some(outcome) => outcome?,
            None => read::assemble(read::draft(&text)?, &text, &self.options)?,
        };
        Ok(Reading { game, warnings })
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reading {
    /// The game.
    pub fn game(&self) -> &GameFile {
        &self.game
    }

    /// The game, without the warnings.
    pub fn into_game(self) -> GameFile {
        self.game
    }

    /// What had to be assumed.
    pub fn warnings(&self) -> &[FileWarning] {
        &self.warnings
    }
}
