//! Writing a file whole or not at all, for records and for the command's `-o`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes `contents` to a draft beside `path`, and then gives the draft that name. The file is
/// returned open.
///
/// # Errors
///
/// If writing fails, or with `AlreadyExists` if there is a file and `replace` is false. What was
/// at `path` is then as it was.
pub fn write_whole(path: &Path, contents: &[u8], replace: bool) -> io::Result<File> {
    // Through a link, the file that it points to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = format!("{}.{}.new", &name[..name.floor_char_boundary(200)], std::process::id());
    let mut draft = tempfile::Builder::new()
        .prefix(&name)
        .rand_bytes(0)
        .make_in(path.parent().unwrap_or(&path), |at| File::create_new(at))
        .map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => io::Error::other(format!("{name} is in the way")),
            _ => error,
        })?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(if replace { draft.persist(&path) } else { draft.persist_noclobber(&path) }?)
}
