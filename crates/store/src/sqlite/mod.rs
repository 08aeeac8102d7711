//! The embedded back end: one connection that writes in batches, and one that reads.

mod connect;
mod writer;

use std::path::PathBuf;
use std::sync::Arc;

use rusqlite::Connection;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use self::writer::Writer;
use crate::StoreError;
use crate::store::Append;

pub(crate) struct Sqlite {
    writer: Writer,
    reader: SharedConnection,
}

impl Sqlite {
    pub(crate) async fn open(path: PathBuf) -> Result<Self, StoreError> {
        let connect = move || {
            let writer = connect::migrated(&path, connect::MIGRATIONS)?;
            Ok((writer, connect::plain(&path).map_err(failed)?))
        };
        let (writer, reader) = spawn_blocking(connect).await.map_err(StoreError::unavailable)??;
        Ok(Self {
            writer: Writer::spawn(SharedConnection::new(writer)),
            reader: SharedConnection::new(reader),
        })
    }

    pub(crate) async fn append(&self, append: Append) -> Result<bool, StoreError> {
        self.writer.append(append).await
    }

    pub(crate) async fn read(
        &self,
        game: String,
        first: u32,
        limit: u32,
    ) -> Result<Vec<(i64, String)>, StoreError> {
        const READ: &str = "SELECT number, entry FROM ladders_entries
            WHERE game = ?1 AND number >= ?2 ORDER BY number LIMIT ?3";
        let read = move |connection: &mut Connection| {
            let mut statement = connection.prepare_cached(READ)?;
            let rows = statement.query_map((game, first, limit), |row| {
                // Damaged text is the fault of one game, for its reader to find, not an outage.
                let entry = row.get_ref(1)?.as_bytes().unwrap_or_default();
                Ok((row.get(0)?, String::from_utf8(entry.to_vec()).unwrap_or_default()))
            })?;
            rows.collect()
        };
        self.reader.run(read).await
    }

    pub(crate) async fn grown(&self, known: Vec<(String, u32)>) -> Result<Vec<String>, StoreError> {
        let grown = move |connection: &mut Connection| {
            let snapshot = connection.transaction()?;
            let mut grown = Vec::new();
            for (game, length) in known {
                if has_entry(&snapshot, &game, length)? {
                    grown.push(game);
                }
            }
            Ok(grown)
        };
        self.reader.run(grown).await
    }

    pub(crate) async fn due(&self, time: i64) -> Result<Vec<String>, StoreError> {
        const DUE: &str = "SELECT game FROM ladders_alarms WHERE due <= ?1 ORDER BY due";
        let due = move |connection: &mut Connection| {
            connection.prepare_cached(DUE)?.query_map([time], |row| row.get(0))?.collect()
        };
        self.reader.run(due).await
    }
}

/// A connection that tasks take turns on, away from the threads that serve requests.
struct SharedConnection(Arc<Mutex<Connection>>);

impl SharedConnection {
    fn new(connection: Connection) -> Self {
        Self(Arc::new(Mutex::new(connection)))
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let mut connection = Arc::clone(&self.0).lock_owned().await;
        let done = spawn_blocking(move || work(&mut connection)).await;
        done.map_err(StoreError::unavailable)?.map_err(failed)
    }
}

fn has_entry(connection: &Connection, game: &str, number: u32) -> rusqlite::Result<bool> {
    const HAS: &str = "SELECT 1 FROM ladders_entries WHERE game = ?1 AND number = ?2";
    connection.prepare_cached(HAS)?.exists((game, number))
}

fn failed(error: rusqlite::Error) -> StoreError {
    StoreError::Unavailable { reason: error.to_string() }
}
