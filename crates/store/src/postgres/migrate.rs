//! Bringing the schema up to date.

use deadpool_postgres::Object;
use tokio_postgres::IsolationLevel;

use crate::{StoreError, schema};

const MIGRATIONS: &[&str] = &[TABLES, include_str!("schema-2.sql")];

const TABLES: &str = r#"
    CREATE TABLE ladders_schema (version integer NOT NULL);
    INSERT INTO ladders_schema VALUES (0);
    CREATE TABLE ladders_entries (
        game text COLLATE "C" NOT NULL,
        number bigint NOT NULL,
        entry text NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE ladders_alarms (game text COLLATE "C" PRIMARY KEY, due bigint NOT NULL);
"#;

/// Nodes that start together take turns on this lock; `IF NOT EXISTS` alone would race.
const LOCK: i64 = i64::from_be_bytes(*b"Ladders!");

pub(super) async fn migrate(connection: &mut Object) -> Result<(), StoreError> {
    const HAS_SCHEMA: &str = "SELECT FROM pg_class
        WHERE relname = 'ladders_schema' AND pg_table_is_visible(oid)";
    let failed = StoreError::unavailable::<tokio_postgres::Error>;

    // A stricter level would hide what the node before this one has just committed.
    let transaction = connection.build_transaction().isolation_level(IsolationLevel::ReadCommitted);
    let transaction = transaction.start().await.map_err(failed)?;
    let lock = format!("SET LOCAL lock_timeout = '60s'; SELECT pg_advisory_xact_lock({LOCK})");
    transaction.batch_execute(&lock).await.map_err(failed)?;

    let mut version = 0;
    if !transaction.query_typed(HAS_SCHEMA, &[]).await.map_err(failed)?.is_empty() {
        let row = transaction.query_typed_one("SELECT version FROM ladders_schema", &[]).await;
        version = row.and_then(|row| row.try_get::<_, i32>(0)).map_err(failed)?.cast_unsigned();
    }
    let pending = schema::pending(MIGRATIONS, version)?;
    if !pending.is_empty() {
        let (steps, latest) = (pending.join(";"), MIGRATIONS.len());
        let script = format!("{steps}; UPDATE ladders_schema SET version = {latest}");
        transaction.batch_execute(&script).await.map_err(failed)?;
    }
    transaction.commit().await.map_err(failed)
}
