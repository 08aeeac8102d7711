use ladders_board::Board;

use crate::read::assemble::{self, Options};
use crate::read::decode::{MAX_BYTES, decode};
use crate::read::jump_keys::{JumpKeys, Role};
use crate::read::key::Key;
use crate::read::settings::Settings;
use crate::{FileError, FileWarning, GameFile, Preset, join, recognise, strict};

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
    pub const MAX_BYTES: usize = MAX_BYTES;

    /// A reader with no overrides.
    pub fn new() -> Self {
        let (overrides, jump_keys) = (Settings::default(), JumpKeys::default());
        Self {
            options: Options { overrides, max_size: Board::MAX_SIZE, keeps_jumps: true, jump_keys },
        }
    }

    /// Replaces a key of every game that is read. `key` and `value` are written as the command's
    /// flags are: `("dice", "2d6")`, `("extra-roll", "1,6")`. Of two for one key, the later holds.
    ///
    /// # Errors
    ///
    /// If the key is unknown, or cannot take the value.
    pub fn with_override(mut self, key: &str, value: &str) -> Result<Self, FileError> {
        self.options.overrides.replace(Key::of(key).ok_or_else(|| Key::unknown(key))?, value)?;
        Ok(self)
    }

    /// Refuses boards of more than `cells`, before anything of that size is built.
    pub fn with_max_size(self, cells: u32) -> Self {
        Self { options: Options { max_size: cells.min(Board::MAX_SIZE), ..self.options } }
    }

    /// Names the key or column that holds a jump's start, in any letter case. Each row, or object at
    /// any depth, that has it, and has an end in it or inside it, is then a jump. Settings still
    /// count, and other keys are passed over with one warning.
    ///
    /// ```
    /// # use ladders_files::Reader;
    /// let tiles = r#"{"size": 9, "tiles": [{"nr": 1}, {"nr": 2, "effect": {"ziel": 6}}]}"#;
    /// let reading = Reader::new().with_jump_from("nr").with_jump_to("ziel").read(tiles)?;
    /// assert_eq!(reading.game().variant().board().resolve(2), 6);
    /// # Ok::<(), ladders_files::FileError>(())
    /// ```
    pub fn with_jump_from(mut self, key: &str) -> Self {
        self.options.jump_keys.0.retain(|&(_, role)| role != Role::From);
        self.with_jump_key(key, Role::From)
    }

    /// Adds a key or column that holds a jump's end. See [`Self::with_jump_from`].
    pub fn with_jump_to(self, key: &str) -> Self {
        self.with_jump_key(key, Role::To)
    }

    /// Adds a key or column that holds a jump's signed length. See [`Self::with_jump_from`].
    pub fn with_jump_by(self, key: &str) -> Self {
        self.with_jump_key(key, Role::By)
    }

    fn with_jump_key(mut self, key: &str, role: Role) -> Self {
        self.options.jump_keys.0.push((key.to_owned(), role));
        self
    }

    /// Reads the preset of this name.
    ///
    /// # Errors
    ///
    /// If there is none, or an override does not fit it.
    pub fn read_preset(&self, name: &str) -> Result<Reading, FileError> {
        // Nobody has seen the text of a preset, so its lines would mean nothing.
        self.read(Preset::named(name)?.game().to_toml()).map_err(FileError::without_lines)
    }

    /// Reads a file, which is recognised by its content.
    ///
    /// # Errors
    ///
    /// Lists each slip, or says in one fault why the file is no board.
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Reading, FileError> {
        self.options.jump_keys.check()?;
        let (text, warning) = decode(bytes.as_ref())?;
        if !self.options.jump_keys.are_given()
            && let Some(outcome) = strict::read(&text, &self.options)
        {
            return outcome.map(|(game, warnings)| Reading { game, warnings });
        }
        let mut draft = recognise::draft(&text, &self.options.jump_keys)?;
        draft.warnings.extend(warning);
        let (game, warnings) = assemble::assemble(draft, &text, &self.options)?;
        Ok(Reading { game, warnings })
    }

    /// Reads one game from several files, such as one of snakes and one of ladders. Each comes
    /// with a name for the messages.
    ///
    /// ```
    /// # use ladders_files::Reader;
    /// let files = [("up", "size: 30\n4 -> 14"), ("down", "head,tail\n17,7")];
    /// assert_eq!(Reader::new().read_joined(files)?.game().variant().board().jumps().len(), 2);
    /// # Ok::<(), ladders_files::FileError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::read`], and if two files disagree on a key that is not overridden.
    pub fn read_joined(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Reading, FileError> {
        self.options.jump_keys.check()?;
        let (game, mut warnings) = join::files(files, &self.options)?;
        let reader =
            Self { options: Options { jump_keys: JumpKeys::default(), ..self.options.clone() } };
        let reading = reader.read(game).map_err(FileError::without_lines)?;
        warnings.extend(reading.warnings);
        Ok(Reading { warnings, ..reading })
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
