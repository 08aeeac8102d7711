//! The back end for any number of nodes. Each read or batch of writes is one statement, and so one
//! transaction, and leaves nothing behind in its session.

mod homemade;
mod hosts;
mod location;
mod migrate;
mod tls;

use std::sync::Arc;
use std::time::Duration;

use tokio_postgres::Row;
use tokio_postgres::types::{FromSql, ToSql, Type};

use self::hosts::{Hosts, Parameter};
use self::location::Location;
use crate::StoreError;
use crate::store::{Change, Write};
use crate::tip::{MARK_BYTES, Tip};
use crate::writer::Writer;

/// A commit that waits for a lock or a standby does not hold up the next for longer.
const OVERLAP_AFTER: Duration = Duration::from_millis(50);

pub(crate) struct Postgres(Arc<Hosts>);

impl Postgres {
    pub(crate) fn describe(url: &str) -> Result<String, StoreError> {
        Location::parse(url).map(|location| location.to_string())
    }

    pub(crate) async fn open(url: &str) -> Result<(Self, Writer), StoreError> {
        let hosts = Arc::new(Hosts::new(Location::parse(url)?)?);
        migrate::migrate(&mut hosts.connection().await?).await?;
        let writing = Arc::clone(&hosts);
        let writer =
            Writer::spawn(Some(OVERLAP_AFTER), move |writes| commit(Arc::clone(&writing), writes));
        Ok((Self(hosts), writer))
    }

    pub(crate) async fn read(
        &self,
        game: &str,
        first: u32,
        limit: u32,
    ) -> Result<Vec<(i64, String)>, StoreError> {
        const READ: &str = "SELECT number, entry FROM ladders_entries
            WHERE game = $1 AND number >= $2 ORDER BY number LIMIT $3";
        let rows = self.0.query(READ, vec![text(game), number(first), number(limit)]).await?;
        each(&rows, |row| Ok((row.try_get(0)?, row.try_get(1)?)))
    }

    pub(crate) async fn grown(&self, known: Vec<(String, u32)>) -> Result<Vec<String>, StoreError> {
        const GROWN: &str = "SELECT game FROM unnest($1, $2) known (game, number)
            JOIN ladders_entries USING (game, number)";
        let (games, lengths): (Vec<String>, Vec<i64>) =
            known.into_iter().map(|(game, length)| (game, i64::from(length))).unzip();
        let parameters = vec![typed(games, Type::TEXT_ARRAY), typed(lengths, Type::INT8_ARRAY)];
        first_column(&self.0.query(GROWN, parameters).await?)
    }

    pub(crate) async fn replaced(
        &self,
        known: Vec<(String, Tip)>,
    ) -> Result<Vec<String>, StoreError> {
        const REPLACED: &str = "SELECT id FROM unnest($1, $2, $3) known (id, length, mark)
            WHERE NOT EXISTS (SELECT FROM ladders_entries
                WHERE game = id AND number = length - 1 AND starts_with(entry, mark))";
        let (games, lengths, marks): (Vec<String>, Vec<i64>, Vec<String>) =
            known.into_iter().map(|(game, tip)| (game, i64::from(tip.length), tip.mark)).collect();
        let parameters = vec![
            typed(games, Type::TEXT_ARRAY),
            typed(lengths, Type::INT8_ARRAY),
            typed(marks, Type::TEXT_ARRAY),
        ];
        first_column(&self.0.query(REPLACED, parameters).await?)
    }

    pub(crate) async fn tips(
        &self,
        after: &str,
        limit: u32,
    ) -> Result<Vec<(String, Tip)>, StoreError> {
        const TIPS: &str = "SELECT game, number + 1, left(entry, $3::integer)
            FROM (SELECT game, max(number) AS number FROM ladders_entries
                WHERE game > $1 GROUP BY game ORDER BY game LIMIT $2) AS ends
            JOIN ladders_entries USING (game, number) ORDER BY game";
        let parameters = vec![text(after), number(limit), number(MARK_BYTES as u32)];
        each(&self.0.query(TIPS, parameters).await?, |row| {
            let tip = Tip { length: row.try_get::<_, i64>(1)? as u32, mark: row.try_get(2)? };
            Ok((row.try_get(0)?, tip))
        })
    }

    pub(crate) async fn due(&self, time: i64) -> Result<Vec<String>, StoreError> {
        // The empty deletion fails on a server that has become read-only, so that a node knows.
        const DUE: &str = "WITH probe AS (DELETE FROM ladders_alarms WHERE false)
            SELECT game FROM ladders_alarms WHERE due <= $1 ORDER BY due";
        first_column(&self.0.query(DUE, vec![number(time)]).await?)
    }
}

async fn commit(hosts: Arc<Hosts>, writes: Vec<Write>) -> Result<Vec<bool>, StoreError> {
    const COMMIT: &str = "SELECT CASE WHEN entry IS NULL THEN ladders_erase(game, length, mark)
            ELSE ladders_append(game, length, mark, entry, alarm) END
        FROM unnest($1, $2, $3, $4, $5) writes (game, length, mark, entry, alarm)";
    let row = |Write { game, after, change }| {
        let (entry, alarm) = match change {
            Change::Append { entry, alarm } => (Some(entry), alarm),
            Change::Erase => (None, None),
        };
        (game, i64::from(after.length), after.mark, entry, alarm)
    };
    let (games, lengths, marks, entries, alarms): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        writes.into_iter().map(row).collect();
    let parameters = vec![
        typed(games, Type::TEXT_ARRAY),
        typed(lengths, Type::INT8_ARRAY),
        typed(marks, Type::TEXT_ARRAY),
        typed(entries, Type::TEXT_ARRAY),
        typed(alarms, Type::INT8_ARRAY),
    ];
    first_column(&hosts.query(COMMIT, parameters).await?)
}

fn typed(value: impl ToSql + Send + Sync + 'static, kind: Type) -> Parameter {
    (Box::new(value), kind)
}

fn text(value: impl Into<String>) -> Parameter {
    typed(value.into(), Type::TEXT)
}

fn number(value: impl Into<i64>) -> Parameter {
    typed(value.into(), Type::INT8)
}

fn each<T>(
    rows: &[Row],
    read: impl Fn(&Row) -> Result<T, tokio_postgres::Error>,
) -> Result<Vec<T>, StoreError> {
    rows.iter().map(read).collect::<Result<_, _>>().map_err(StoreError::unavailable)
}

fn first_column<T: for<'a> FromSql<'a>>(rows: &[Row]) -> Result<Vec<T>, StoreError> {
    each(rows, |row| row.try_get(0))
}
