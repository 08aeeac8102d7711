//! The back end for any number of nodes. Each call is one statement, and so one transaction, and
//! leaves nothing behind in its session.

mod homemade;
mod hosts;
mod location;
mod migrate;
mod tls;

use tokio_postgres::Row;
use tokio_postgres::types::{FromSql, ToSql, Type};

use self::hosts::{Hosts, Parameter};
use self::location::Location;
use crate::StoreError;
use crate::store::{Change, Write};
use crate::tip::{MARK_BYTES, Tip};

pub(crate) struct Postgres(Hosts);

impl Postgres {
    pub(crate) fn describe(url: &str) -> Result<String, StoreError> {
        Location::parse(url).map(|location| location.to_string())
    }

    pub(crate) async fn open(url: &str) -> Result<Self, StoreError> {
        let hosts = Hosts::new(Location::parse(url)?)?;
        migrate::migrate(&mut hosts.connection().await?).await?;
        Ok(Self(hosts))
    }

    pub(crate) async fn write(&self, write: Write) -> Result<bool, StoreError> {
        let Write { game, after: Tip { length, mark }, change } = write;
        let mut parameters = vec![text(game), number(length), text(mark)];
        let sql = match change {
            Change::Append { entry, alarm } => {
                parameters.extend([text(entry), typed(alarm, Type::INT8)]);
                "SELECT ladders_append($1, $2, $3, $4, $5)"
            }
            Change::Erase => "SELECT ladders_erase($1, $2, $3)",
        };
        Ok(first_column::<bool>(&self.0.query(sql, parameters).await?)? == [true])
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
