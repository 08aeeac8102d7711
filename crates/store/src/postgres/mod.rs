//! The back end for any number of nodes. Each call is one statement, and so one transaction.

mod location;
mod migrate;
mod tls;

use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, Object, Pool};
use tokio::time::timeout;
use tokio_postgres::Row;
use tokio_postgres::types::ToSql;

use self::location::Location;
use crate::StoreError;
use crate::store::Append;

const CONNECTIONS: usize = 16;
const PATIENCE: Duration = Duration::from_secs(4);

/// A database may be set to acknowledge commits before they are on disk. Stricter settings stand.
const COMMIT_DURABLY: &str = "SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

const APPEND: &str = "
    WITH added AS (
        INSERT INTO ladders_entries
        SELECT $1::text, $2::bigint, $3::text
        WHERE $2 = 0 OR EXISTS (SELECT FROM ladders_entries WHERE game = $1 AND number = $2 - 1)
        ON CONFLICT DO NOTHING
        RETURNING game
    ), alarm_set AS (
        INSERT INTO ladders_alarms
        SELECT game, $4::bigint FROM added WHERE $4 IS NOT NULL
        ON CONFLICT (game) DO UPDATE SET due = excluded.due
    ), alarm_cleared AS (
        DELETE FROM ladders_alarms WHERE $4 IS NULL AND game = $1 AND EXISTS (SELECT FROM added)
    )
    SELECT game FROM added";

pub(crate) struct Postgres(Pool);

impl Postgres {
    pub(crate) fn describe(url: &str) -> Result<String, StoreError> {
        Location::parse(url).map(|location| location.to_string())
    }

    pub(crate) async fn open(url: &str) -> Result<Self, StoreError> {
        let Location { config, trust } = Location::parse(url)?;
        let commit_durably = Hook::async_fn(|client, _| {
            Box::pin(async {
                client.batch_execute(COMMIT_DURABLY).await.map_err(HookError::Backend)
            })
        });
        let pool = Pool::builder(Manager::new(config, tls::connector(&trust)?))
            .max_size(CONNECTIONS)
            .post_create(commit_durably);
        let store = Self(pool.build().map_err(StoreError::unavailable)?);
        migrate::migrate(&mut store.connection().await?).await?;
        Ok(store)
    }

    pub(crate) async fn append(&self, append: Append) -> Result<bool, StoreError> {
        let Append { game, number, entry, alarm } = append;
        let added = self.query(APPEND, &[&game, &i64::from(number), &entry, &alarm]).await?;
        Ok(!added.is_empty())
    }

    pub(crate) async fn read(
        &self,
        game: &str,
        first: u32,
        limit: u32,
    ) -> Result<Vec<(i64, String)>, StoreError> {
        const READ: &str = "SELECT number, entry FROM ladders_entries
            WHERE game = $1 AND number >= $2 ORDER BY number LIMIT $3";
        let rows = self.query(READ, &[&game, &i64::from(first), &i64::from(limit)]).await?;
        let entries = rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?)));
        entries.collect::<Result<_, tokio_postgres::Error>>().map_err(StoreError::unavailable)
    }

    pub(crate) async fn grown(&self, known: Vec<(String, u32)>) -> Result<Vec<String>, StoreError> {
        const GROWN: &str = "SELECT game FROM unnest($1::text[], $2::bigint[]) known (game, number)
            JOIN ladders_entries USING (game, number)";
        let (games, lengths): (Vec<String>, Vec<i64>) =
            known.into_iter().map(|(game, length)| (game, i64::from(length))).unzip();
        games_in(&self.query(GROWN, &[&games, &lengths]).await?)
    }

    pub(crate) async fn due(&self, time: i64) -> Result<Vec<String>, StoreError> {
        const DUE: &str = "SELECT game FROM ladders_alarms WHERE due <= $1 ORDER BY due";
        games_in(&self.query(DUE, &[&time]).await?)
    }

    async fn connection(&self) -> Result<Object, StoreError> {
        let connection = timeout(PATIENCE, self.0.get()).await.map_err(|_| no_answer())?;
        connection.map_err(StoreError::unavailable)
    }

    async fn query(
        &self,
        sql: &str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>, StoreError> {
        let connection = self.connection().await?;
        let query =
            async { connection.query(&connection.prepare_cached(sql).await?, parameters).await };
        let rows = match timeout(PATIENCE, query).await {
            Ok(rows) => rows.map_err(StoreError::unavailable),
            Err(_) => Err(no_answer()),
        };
        if rows.is_err() {
            // It may hang for good, or lead to a server that a failover has made read-only.
            drop(Object::take(connection));
        }
        rows
    }
}

fn games_in(rows: &[Row]) -> Result<Vec<String>, StoreError> {
    rows.iter().map(|row| row.try_get(0).map_err(StoreError::unavailable)).collect()
}

fn no_answer() -> StoreError {
    let reason = format!("PostgreSQL has not answered in {} seconds", PATIENCE.as_secs());
    StoreError::Unavailable { reason }
}
