//! The embedded back end: one connection that writes in batches, and one that reads.

mod commit;
mod connect;

use std::path::PathBuf;
use std::sync::Arc;

use rusqlite::{Connection, Row};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use crate::StoreError;
use crate::tip::{MARK_BYTES, Tip};
use crate::writer::Writer;

pub(crate) struct Sqlite {
    reader: SharedConnection,
}

impl Sqlite {
    pub(crate) async fn open(path: PathBuf) -> Result<(Self, Writer), StoreError> {
        let connect = move || {
            let writer = connect::migrated(&path, connect::MIGRATIONS)?;
            Ok((writer, connect::plain(&path).map_err(failed)?))
        };
        let (writer, reader) = spawn_blocking(connect).await.map_err(StoreError::unavailable)??;
        let writer = SharedConnection::new(writer);
        let writer = Writer::spawn(None, move |writes| {
            let writer = writer.clone();
            async move { writer.run(move |connection| commit::commit(connection, &writes)).await }
        });
        Ok((Self { reader: SharedConnection::new(reader) }, writer))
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
            statement
                .query_map((game, first, limit), |row| Ok((row.get(0)?, text(row, 1)?)))?
                .collect()
        };
        self.reader.run(read).await
    }

    pub(crate) async fn grown(&self, known: Vec<(String, u32)>) -> Result<Vec<String>, StoreError> {
        const HAS: &str = "SELECT 1 FROM ladders_entries WHERE game = ?1 AND number = ?2";
        self.those(known, |store, game, length| store.prepare_cached(HAS)?.exists((game, length)))
            .await
    }

    pub(crate) async fn replaced(
        &self,
        known: Vec<(String, Tip)>,
    ) -> Result<Vec<String>, StoreError> {
        self.those(known, |store, game, tip| Ok(!reaches(store, game, tip)?)).await
    }

    /// The games that pass the `test`, each with what is known of it.
    async fn those<T: Send + 'static>(
        &self,
        known: Vec<(String, T)>,
        test: fn(&Connection, &str, &T) -> rusqlite::Result<bool>,
    ) -> Result<Vec<String>, StoreError> {
        let find = move |connection: &mut Connection| {
            let snapshot = connection.transaction()?;
            let mut found = Vec::new();
            for (game, known) in known {
                if test(&snapshot, &game, &known)? {
                    found.push(game);
                }
            }
            Ok(found)
        };
        self.reader.run(find).await
    }

    pub(crate) async fn tips(
        &self,
        after: String,
        limit: u32,
    ) -> Result<Vec<(String, Tip)>, StoreError> {
        const TIPS: &str = "SELECT game, number + 1, substr(entry, 1, ?3)
            FROM (SELECT game, max(number) AS number FROM ladders_entries
                WHERE game > ?1 GROUP BY game ORDER BY game LIMIT ?2)
            JOIN ladders_entries USING (game, number) ORDER BY game";
        let tips = move |connection: &mut Connection| {
            let tip =
                |row: &Row<'_>| Ok((row.get(0)?, Tip { length: row.get(1)?, mark: text(row, 2)? }));
            connection
                .prepare_cached(TIPS)?
                .query_map((after, limit, MARK_BYTES as u32), tip)?
                .collect()
        };
        self.reader.run(tips).await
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
#[derive(Clone)]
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

/// Whether the log of `game` has the entry at which `tip` ends.
fn reaches(connection: &Connection, game: &str, tip: &Tip) -> rusqlite::Result<bool> {
    const HAS: &str = "SELECT 1 FROM ladders_entries
        WHERE game = ?1 AND number = ?2 - 1 AND substr(entry, 1, length(?3)) = ?3";
    Ok(tip.length == 0 || connection.prepare_cached(HAS)?.exists((game, tip.length, &tip.mark))?)
}

/// Damaged text is the fault of one game, for its reader to find, and not an outage.
fn text(row: &Row<'_>, column: usize) -> rusqlite::Result<String> {
    let bytes = row.get_ref(column)?.as_bytes().unwrap_or_default();
    Ok(String::from_utf8(bytes.to_vec()).unwrap_or_default())
}

fn failed(error: rusqlite::Error) -> StoreError {
    StoreError::Unavailable { reason: error.to_string() }
}
