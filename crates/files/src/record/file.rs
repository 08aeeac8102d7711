use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use ladders_engine::{Game, TurnResult};
use ladders_rules::Rules;

use super::line::{Entry, Header, Undo, write_line};
use super::read::{End, read_to_end};
use super::{Record, RecordError, check_rolls};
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
    header: Header,
    standing: Vec<TurnResult>,
    end: End,
}

impl RecordFile {
    /// Writes `record` to a new file. It fails if the file exists, and then leaves it alone.
    pub fn create(path: impl AsRef<Path>, record: &Record) -> Result<Self, RecordError> {
        Self::write(path.as_ref(), record, false)
    }

    /// As [`create`](Self::create), but replaces a file that exists and is not in use. On a
    /// failure that file is as it was.
    pub fn replace(path: impl AsRef<Path>, record: &Record) -> Result<Self, RecordError> {
        let _old = match open_regular(path.as_ref()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Self::create(path, record);
            }
            file => locked(file?)?,
        };
        Self::write(path.as_ref(), record, true)
    }

    /// Opens a record to go on with its game. Nothing is changed until there is something to
    /// [`save`](Self::save), which then takes the place of a torn last line.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Record), RecordError> {
        let file = locked(open_regular(path.as_ref())?)?;
        let (record, end) = read_to_end(&file)?;
        Ok((Self::at(file, &record, end), record))
    }

    /// Appends the undos and rolls that lead from the last save to `game`, and waits until they
    /// are on the disk. After a failure it can be called again.
    pub fn save<R: Rules, D>(&mut self, game: &Game<R, D>) -> Result<(), RecordError> {
        if !self.header.describes(game) {
            return Err(RecordError::OtherGame);
        }
        let kept = self.standing.iter().zip(game.history()).take_while(|(a, b)| a == b).count();
        let (undone, new) = (&self.standing[kept..], &game.history()[kept..]);
        check_rolls(game.variant().dice(), new)?;
        let undos = undone.iter().rev().map(|turn| write_line(&Undo { undo: turn.number() }));
        let lines: String = undos.chain(new.iter().map(write_line)).collect();
        if !lines.is_empty() {
            self.append(&lines)?;
        }
        self.standing.truncate(kept);
        self.standing.extend_from_slice(new);
        Ok(())
    }

    fn write(path: &Path, record: &Record, replace: bool) -> Result<Self, RecordError> {
        let text = record.to_string();
        let file = locked(write_whole(path, text.as_bytes(), replace)?)?;
        Ok(Self::at(file, record, End { offset: text.len() as u64, lacks_newline: false }))
    }

    fn at(file: File, record: &Record, end: End) -> Self {
        let mut standing = Vec::new();
        for (_, entry) in &record.entries {
            match entry {
                Entry::Roll(turn) => standing.push(turn.clone()),
                Entry::Undo(_) => drop(standing.pop()),
            }
        }
        Self { file, header: record.header.clone(), standing, end }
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
fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::options().read(true).write(true).open(path)
}

fn locked(file: File) -> Result<File, RecordError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(RecordError::InUse),
        Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
            Err(error.into())
        }
        _ => Ok(file),
    }
}
