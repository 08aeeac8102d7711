//! Writing files whole, and over another file only when asked.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ladders_files::RecordError;
use ladders_files::internal::write_whole;

use crate::interrupt;

/// Where a command's result goes: standard output, or `-o FILE`.
#[derive(Debug, clap::Args)]
pub struct SaveArgs {
    /// Write to FILE instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace FILE if it exists
    #[arg(short, long, requires = "output")]
    force: bool,
}

impl SaveArgs {
    /// The file, or `None` for standard output (also `-o -`).
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Refuses now what [`write`](Self::write) would refuse, ahead of long work.
    pub fn check(&self) -> Result<()> {
        match self.path() {
            Some(path) if !self.force && path.is_file() => Err(exists(path)),
            _ => Ok(()),
        }
    }

    /// Writes `contents` to the file or to standard output.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        let Some(path) = self.path() else {
            let mut stdout = io::stdout().lock();
            stdout.write_all(contents.as_ref())?;
            return Ok(stdout.flush()?);
        };
        let written = if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            // A pipe or a device holds nothing to lose, and must not be replaced by a file.
            fs::write(path, contents).map_err(Into::into)
        } else {
            interrupt::deferred(|| write_whole(path, contents.as_ref(), self.force)).map(drop)
        };
        written.map_err(|error| failure(error, path, "write"))
    }
}

/// Says why the command could not do `what` with `path`.
pub fn failure(error: RecordError, path: &Path, what: &str) -> anyhow::Error {
    let error = match error {
        RecordError::Io(error) if error.kind() == ErrorKind::AlreadyExists => return exists(path),
        // Unwrapped, so that a closed pipe is known for one.
        RecordError::Io(error) => anyhow!(error),
        error => anyhow!(error),
    };
    error.context(format!("cannot {what} {}", path.display()))
}

fn exists(path: &Path) -> anyhow::Error {
    anyhow!("{} exists already; add --force to replace it", path.display())
}
