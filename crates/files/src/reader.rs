use ladders_board::Board;
use serde_json::{Value, json};

use crate::game_file::DEFAULT_SIZE;
use crate::text::printable;
use crate::{FileError, FileFault, FileWarning, GameFile, Preset};

/// Reads a game from a file's bytes or from a preset, and applies overrides before it checks it.
///
/// ```
/// # use ladders_files::Reader;
/// let reader = Reader::new().with_override("dice", "2d6")?;
/// let reading = reader.read("size = 30\njumps = [[4, 14]]")?;
/// assert_eq!(reading.game().variant().dice().count(), 2);
/// # Ok::<(), ladders_files::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    overrides: Vec<(String, String)>,
    max_size: u32,
    keeps_jumps: bool,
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
        Self { overrides: Vec::new(), max_size: Board::MAX_SIZE, keeps_jumps: true }
    }

    /// Replaces a key of every game that is read. `key` and `value` are written as the command's
    /// flags are: `("dice", "2d6")`, `("extra-roll", "1,6")`. Of two for one key, the later holds.
    pub fn with_override(mut self, key: &str, value: &str) -> Result<Self, FileError> {
        self.overrides.push((key.replace('-', "_"), value.to_owned()));
        Ok(self)
    }

    /// Refuses boards of more than `cells`, before anything of that size is built.
    pub fn with_max_size(self, cells: u32) -> Self {
        Self { max_size: cells.min(Board::MAX_SIZE), ..self }
    }

    /// Drops the jumps before the game is checked, for a caller who will replace them.
    #[doc(hidden)]
    pub fn without_jumps(self) -> Self {
        Self { keeps_jumps: false, ..self }
    }

    /// The words that `key` takes; none if it takes only numbers or free text.
    #[doc(hidden)]
    pub fn choices(key: &str) -> &'static [&'static str] {
        match key.replace('-', "_").as_str() {
            "chains" => &["reject", "follow"],
            "crooked" => &["false", "true"],
            "overshoot" => &["stay", "bounce", "allow"],
            "streak_penalty" => &["forfeit", "rewind", "restart"],
            "collision" => &["share", "bump", "swap"],
            "finish" => &["first", "ranked"],
            _ => &[],
        }
    }

    /// Reads the preset of this name.
    pub fn read_preset(&self, name: &str) -> Result<Reading, FileError> {
        self.read(Preset::named(name)?.game().to_toml())
    }

    /// Reads a file, which is recognised by its content.
    pub fn read(&self, bytes: impl AsRef<[u8]>) -> Result<Reading, FileError> {
        let fault = |error: &dyn ToString| FileFault::new(printable(&error.to_string(), 400));
        let bytes = bytes.as_ref();
        let mut data: Value = match bytes.trim_ascii_start() {
            [b'{', ..] => serde_json::from_slice(bytes).map_err(|error| fault(&error))?,
            _ => toml::from_slice(bytes).map_err(|error| fault(&error.message()))?,
        };
        for (key, text) in &self.overrides {
            let plain = serde_json::from_str(text).unwrap_or_else(|_| json!(text));
            let list = serde_json::from_str(&format!("[{text}]")).unwrap_or_else(|_| json!(text));
            match key.as_str() {
                "name" => data[key] = json!(text),
                "size" | "start" | "columns" | "chains" => data[key] = plain,
                "dice" => {
                    let parts: Vec<_> = text.split('d').map(|n| n.parse::<u32>().ok()).collect();
                    data[key] = json!({ "count": parts[0].unwrap_or(1), "sides": parts.get(1) });
                }
                "crooked" => data["dice"][key] = plain,
                "weights" => data["dice"][key] = list,
                "extra_roll" | "entry" | "skip_cells" | "again_cells" => data["rules"][key] = list,
                _ => data["rules"][key] = plain,
            }
        }
        if !self.keeps_jumps {
            data["jumps"] = json!([]);
        }
        if let Some(size) = data["size"].as_u64().filter(|&size| size > self.max_size.into()) {
            let limit = self.max_size;
            return Err(fault(&format!("size {size} is over the limit of {limit} cells")).into());
        }
        let assumed = data["size"].is_null().then(|| FileWarning::size_assumed(DEFAULT_SIZE));
        let game = serde_json::from_value(data).map_err(|error| fault(&error))?;
        Ok(Reading { game, warnings: Vec::from_iter(assumed) })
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
