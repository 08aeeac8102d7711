//! Where `--save` and `--resume` keep the record.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ladders_engine::Game;
use ladders_files::{Record, RecordFile};
use ladders_rules::RuleSet;

use crate::commands::replay;
use crate::failure::Usage;
use crate::save;

pub struct Saving {
    path: Option<PathBuf>,
    force: bool,
    /// A new file is made by the first save.
    file: Option<RecordFile>,
}

impl Saving {
    pub fn new(path: Option<PathBuf>, force: bool) -> Result<Self> {
        if path.as_deref() == Some(Path::new("-")) {
            bail!(Usage("--save needs a file: a record cannot go to standard output".to_owned()));
        }
        Ok(Self { path, force, file: None })
    }

    /// Reads the record at `source`. Saves go there too, unless another file was named.
    pub fn resume(&mut self, source: &Path) -> Result<Record> {
        let real = |path: &Path| fs::canonicalize(path).ok();
        if source == "-" || self.path.as_deref().is_some_and(|path| real(path) != real(source)) {
            return replay::read(source);
        }
        let (file, record) = RecordFile::open(source)
            .with_context(|| format!("cannot resume {}", source.display()))?;
        (self.path, self.file) = (Some(source.to_owned()), Some(file));
        Ok(record)
    }

    /// Brings the file up to date with `game`, which began as `record`.
    pub fn save<D>(&mut self, record: &Record, game: &Game<RuleSet, D>) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let saved = match &mut self.file {
            Some(file) => file.save(game),
            // The first save is one write, so that a failure leaves an old record as it was.
            none => {
                let mut record = record.clone();
                record.update(game)?;
                let write = if self.force { RecordFile::replace } else { RecordFile::create };
                write(path, &record).map(|file| *none = Some(file))
            }
        };
        saved.map_err(|error| save::failure(error, path, "save to"))
    }

    /// Whether the next save takes the place of another file.
    pub fn would_replace(&self) -> bool {
        self.force && self.file.is_none() && self.path().is_some_and(Path::exists)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}
