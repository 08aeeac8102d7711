//! Opening a file, and bringing its schema up to date.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::failed;
use crate::{StoreError, schema};

/// Version 2 has the same tables. Its number keeps release 0.1.0 from entries that it cannot read.
pub(super) const MIGRATIONS: &[&str] = &[TABLES, ""];

const TABLES: &str = "
    CREATE TABLE ladders_entries (
        game TEXT NOT NULL,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT;
    CREATE TABLE ladders_alarms (game TEXT PRIMARY KEY, due INTEGER NOT NULL) STRICT, WITHOUT ROWID;
";

/// Marks the file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Ladr");
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) fn plain(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::default().difference(OpenFlags::SQLITE_OPEN_URI);
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // NORMAL would lose the last commits to a power cut, and so would a plain fsync on macOS.
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    // An erased game must not linger in the file's free pages.
    connection.pragma_update(None, "secure_delete", true)?;
    Ok(connection)
}

/// A connection for writing. A file that is refused is left as it was.
pub(super) fn migrated(path: &Path, migrations: &[&str]) -> Result<Connection, StoreError> {
    let mut connection = plain(path).map_err(failed)?;
    migrate(&mut connection, migrations)?;
    use_write_ahead_log(&connection).map_err(failed)?;
    // Rolls write the same few pages again and again, so a longer log is little more to copy back.
    connection.pragma_update(None, "wal_autocheckpoint", 8_000).map_err(failed)?;
    Ok(connection)
}

fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<(), StoreError> {
    const IDENTIFY: &str =
        "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    let transaction =
        connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    let (owner, version, has_tables): (i32, u32, bool) =
        transaction.query_row(IDENTIFY, [], |row| row.try_into()).map_err(failed)?;
    if owner != APPLICATION_ID && (owner, version, has_tables) != (0, 0, false) {
        return Err(StoreError::ForeignDatabase);
    }
    let pending = schema::pending(migrations, version)?;
    if pending.is_empty() {
        return Ok(());
    }
    let (steps, latest) = (pending.join(";"), migrations.len());
    let script = format!(
        "{steps}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {latest}"
    );
    transaction.execute_batch(&script).and_then(|()| transaction.commit()).map_err(failed)
}

/// The switch does not wait for other connections, so it is tried again.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    const TRIES: u32 = 250;
    let switch = || connection.pragma_update(None, "journal_mode", "WAL");
    for _ in 1..TRIES {
        match switch() {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                sleep(BUSY_TIMEOUT / TRIES);
            }
            done => return done,
        }
    }
    switch()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE t (a); INSERT INTO t VALUES (1)";
    const SECOND: &str = "UPDATE t SET a = a + 1";

    fn value_after(path: &Path, migrations: &[&str]) -> Result<i32, StoreError> {
        migrated(path, migrations)?
            .query_row("SELECT a FROM t", [], |row| row.get(0))
            .map_err(failed)
    }

    #[test]
    fn each_migration_runs_once_and_a_failed_one_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.db");
        assert_eq!(value_after(&path, &[FIRST]), Ok(1));
        assert!(value_after(&path, &[FIRST, SECOND, "not SQL"]).is_err());
        assert_eq!(value_after(&path, &[FIRST]), Ok(1));
        assert_eq!(value_after(&path, &[FIRST, SECOND]), Ok(2));
        assert_eq!(value_after(&path, &[FIRST, SECOND]), Ok(2));
        assert_eq!(
            value_after(&path, &[FIRST]),
            Err(StoreError::NewerSchema { found: 2, known: 1 })
        );
    }

    #[test]
    fn commits_are_synced_through_a_write_ahead_log() {
        let folder = tempfile::tempdir().unwrap();
        let connection = migrated(&folder.path().join("games.db"), MIGRATIONS).unwrap();
        let query = "SELECT * FROM pragma_journal_mode, pragma_synchronous";
        let modes: (String, i32) = connection.query_row(query, [], |row| row.try_into()).unwrap();
        assert_eq!(modes, ("wal".to_owned(), 2));
    }
}
