use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use ladders_engine::Game;
use ladders_rules::Rules;

use super::line::write_line;
use super::read::{End, read_to_end};
use super::{Record, RecordError};
use crate::lock::open_locked;
use crate::whole_file::write_whole;

/// A record on disk that follows a game. It is only ever appended to, and it is locked against
/// other writers until it is dropped.
///
/// ```
/// # use {ladders_board::Board, ladders_engine::Game, ladders_files::{Record, RecordFile}};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("game.jsonl");
/// let mut game = Game::new(Board::classic(), ["alice", "bob"])?.with_seed(7);
/// let mut file = RecordFile::create(&path, &Record::of(&game)?)?;
/// game.play_next()?;
/// file.save(&game)?;
/// drop(file);
///
/// let (mut file, record) = RecordFile::open(&path)?;
/// let mut game = record.replay()?.with_dice(record.seeded_dice(7));
/// game.play_turn("bob")?;
/// file.save(&game)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RecordFile {
    file: File,
    /// What is on the disk.
    record: Record,
    end: End,
}

impl RecordFile {
    /// Writes `record` to a new file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or exists; then it is left alone.
    pub fn create(path: impl AsRef<Path>, record: &Record) -> Result<Self, RecordError> {
        Self::write(path.as_ref(), record, false)
    }

    /// As [`create`](Self::create), but replaces a file that exists.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or is in use. It is then as it was.
    pub fn replace(path: impl AsRef<Path>, record: &Record) -> Result<Self, RecordError> {
        refuse_special_file(path.as_ref())?;
        Self::write(path.as_ref(), record, true)
    }

    /// Opens a record to go on with its game. Nothing is changed until there is something to
    /// [`save`](Self::save), which then takes the place of a torn last line.
    ///
    /// # Errors
    ///
    /// As [`Record::read`], and if the file cannot be opened or is in use.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Record), RecordError> {
        refuse_special_file(path.as_ref())?;
        let file = open_locked(File::options().read(true).write(true), path.as_ref())?;
        let (record, end) = read_to_end(&file)?;
        Ok((Self { file, record: record.clone(), end }, record))
    }

    /// Appends the undos, rolls and answers that lead from the last save to `game`, and waits until
    /// they are on the disk.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or `game` is not the record's. It can then be called again.
    pub fn save<R: Rules, D>(&mut self, game: &Game<R, D>) -> Result<(), RecordError> {
        let entries = self.record.entries_up_to(game)?;
        if !entries.is_empty() {
            self.append(&String::from_iter(entries.iter().map(write_line)))?;
        }
        self.record.extend(entries);
        Ok(())
    }

    fn write(path: &Path, record: &Record, replace: bool) -> Result<Self, RecordError> {
        let text = record.to_string();
        let file = write_whole(path, text.as_bytes(), replace)?;
        let end = End { offset: text.len() as u64, lacks_newline: false };
        Ok(Self { file, record: record.clone(), end })
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        // Whatever lies past the end is a torn line, or what a failed write left.
        self.file.set_len(self.end.offset)?;
        self.file.seek(SeekFrom::Start(self.end.offset))?;
        if self.end.lacks_newline {
            self.file.write_all(b"\n")?;
        }
        self.file.write_all(lines.as_bytes())?;
        self.file.sync_data()?;
        self.end = End { offset: self.file.stream_position()?, lacks_newline: false };
        Ok(())
    }
}

/// A pipe or a device cannot be locked or mended, and opening or reading one may never end.
fn refuse_special_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok(())
}
