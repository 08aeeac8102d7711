//! Writing a file whole or not at all, for records and for the command's `-o`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::RecordError;
use crate::lock::open_locked;

/// Leaves room for the draft's ending within the 255 bytes of a file's name.
const MAX_NAME_BYTES: usize = 200;

/// Writes `contents` to a draft beside `path`, gives the draft that name, and waits until both are
/// on the disk. The file is returned open and locked.
///
/// # Errors
///
/// If writing fails, if the file to replace is a record in use, or with `AlreadyExists` if there is
/// a file and `replace` is false. What was at `path` is then as it was.
pub fn write_whole(path: &Path, contents: &[u8], replace: bool) -> Result<File, RecordError> {
    // Through a link, the file that it points to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let old = match replace.then(|| open_locked(File::options().read(true), &path)) {
        Some(Err(RecordError::InUse)) => return Err(RecordError::InUse),
        old => old,
    };

    let mut draft = draft_of(&path, folder)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;

    // Windows replaces no file that is open.
    let _held = old.filter(|_| !cfg!(windows));
    let named = if replace { draft.persist(&path) } else { draft.persist_noclobber(&path) };
    let file = named.map_err(io::Error::from)?;
    // Not every system can open or sync a folder, and the file is in place either way.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(file)
}

/// `NAME.PROCESS.new`: not hidden, so that one that a power cut leaves behind is seen.
fn draft_of(path: &Path, folder: &Path) -> io::Result<NamedTempFile> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
    let name = format!("{name}.{}.new", std::process::id());
    tempfile::Builder::new().prefix(&name).rand_bytes(0).make_in(folder, |draft| {
        open_locked(File::options().write(true).create_new(true), draft).map_err(
            |error| match error {
                RecordError::Io(error) if error.kind() != ErrorKind::AlreadyExists => error,
                _ => io::Error::other(format!("{name} is in the way")),
            },
        )
    })
}
