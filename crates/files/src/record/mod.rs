//! Saved games, as JSON Lines: a header, then a line for each roll, each undo, and each input of
//! a roll that waits for an answer.

mod error;
mod file;
mod header;
mod line;
mod read;
mod replay;
mod update;

use std::fmt;

use ladders_engine::Game;
use ladders_rules::Rules;

pub use error::RecordError;
pub use file::RecordFile;
use header::Header;
use line::{Entry, write_line};

use crate::GameFile;

/// A saved game: its board, dice, rules and players, and the faces and answers of every roll. It displays as
/// JSON Lines. To keep a file up to date while a game goes on, use a [`RecordFile`].
///
/// ```
/// # use {ladders_board::Board, ladders_engine::Game, ladders_files::Record};
/// let mut game = Game::new(Board::classic(), ["alice", "bob"])?;
/// game.roll(4)?;
/// let text = Record::of(&game)?.to_string();
///
/// let resumed = Record::read(text.as_bytes())?.replay()?;
/// assert_eq!(resumed.position("alice"), Some(14));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    header: Header,
    /// Each with the number of its line.
    entries: Vec<(usize, Entry)>,
    torn_line: Option<usize>,
}

impl Record {
    /// The record of the rolls that stand in `game`, and of one that is open.
    ///
    /// # Errors
    ///
    /// If scripted dice have dealt a roll that the variant's dice cannot show, since the record
    /// would not replay.
    pub fn of<R: Rules, D>(game: &Game<R, D>) -> Result<Self, RecordError> {
        let mut record = Self { header: Header::of(game), entries: Vec::new(), torn_line: None };
        record.update(game)?;
        Ok(record)
    }

    /// Takes the name, columns, labels and instructions of `file`, which a game does not know.
    #[must_use]
    pub fn with_looks_of(mut self, file: &GameFile) -> Self {
        self.header.game = file.clone().with_variant(self.header.game.variant().clone());
        self
    }

    /// The board, dice, and built-in and written rules.
    pub fn game_file(&self) -> &GameFile {
        &self.header.game
    }

    /// The number of the last line, if it was cut short and so left out.
    pub fn torn_line(&self) -> Option<usize> {
        self.torn_line
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_line(&self.header))?;
        self.entries.iter().try_for_each(|(_, entry)| f.write_str(&write_line(entry)))
    }
}
