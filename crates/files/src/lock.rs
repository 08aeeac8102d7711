//! Keeping other writers, but no reader, away from a file while it is open.

use std::fs::{File, OpenOptions};
use std::path::Path;

use crate::RecordError;

/// Opens a file, unless another has it open in this way. Where the file system has no locks,
/// there is no guard.
#[cfg(unix)]
pub(crate) fn open_locked(options: &mut OpenOptions, path: &Path) -> Result<File, RecordError> {
    use std::fs::{Metadata, TryLockError};
    use std::io::ErrorKind;
    use std::os::unix::fs::MetadataExt;

    let file = options.open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => return Err(RecordError::InUse),
        Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
            return Err(error.into());
        }
        _ => {}
    }
    // Another writer may have replaced the file before the lock was taken.
    let identity = |file: Metadata| (file.dev(), file.ino());
    let is_current = identity(file.metadata()?) == identity(path.metadata()?);
    if is_current { Ok(file) } else { Err(RecordError::InUse) }
}

/// Opens a file, unless another writer has it open. A lock would keep readers out too on Windows,
/// so the file is shared for all but writing.
#[cfg(windows)]
pub(crate) fn open_locked(options: &mut OpenOptions, path: &Path) -> Result<File, RecordError> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            Err(RecordError::InUse)
        }
        opened => Ok(opened?),
    }
}

#[cfg(not(any(unix, windows)))]
pub(crate) fn open_locked(options: &mut OpenOptions, path: &Path) -> Result<File, RecordError> {
    Ok(options.open(path)?)
}
