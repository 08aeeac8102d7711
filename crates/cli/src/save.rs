//! Writing files whole, and over another file only when asked.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ladders_files::internal::write_whole;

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
        match write_file(path, contents.as_ref(), self.force) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(exists(path)),
            result => result.with_context(|| format!("cannot write {}", path.display())),
        }
    }
}

pub fn exists(path: &Path) -> anyhow::Error {
    anyhow!("{} exists already; add --force to replace it", path.display())
}

fn write_file(path: &Path, contents: &[u8], force: bool) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        // A pipe or a device holds nothing to lose, and must not be replaced by a file.
        return File::options().write(true).open(path)?.write_all(contents);
    }
    write_whole(path, contents, force).map(drop)
}
