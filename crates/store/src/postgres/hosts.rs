//! Finding the host that takes writes, and keeping within a number of connections to it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use deadpool_postgres::{Manager, Object, Pool, PoolError, Runtime};
use tokio::time::{sleep, timeout};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Config, Row};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::location::{Location, address};
use super::tls;
use crate::StoreError;
use crate::error::with_causes;

/// To each host. One of them only asks whether the others' queries are still running.
const CONNECTIONS: usize = 16;
const PATIENCE: Duration = Duration::from_secs(4);

/// Whether the server is still at work on a slow query of ours.
const IS_WORKING: &str = "SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND (state = 'disabled'
        OR state <> 'idle' AND query LIKE '%ladders%' AND query_start < now() - interval '2 s')";

pub(super) type Parameter = (Box<dyn ToSql + Send + Sync>, Type);

pub(super) struct Hosts {
    hosts: Vec<Arc<Host>>,
    /// The one that last gave a connection.
    current: AtomicUsize,
}

/// Each has its own connections, so that those that hang on one do not keep a node from the next.
struct Host {
    address: String,
    pool: Pool,
    lookout: Pool,
}

impl Hosts {
    pub(super) fn new(Location { hosts, trust }: Location) -> Result<Self, StoreError> {
        let tls = tls::connector(&trust)?;
        let host = |config: Config| {
            let (pool, lookout) = (pool(&config, &tls, CONNECTIONS - 1)?, pool(&config, &tls, 1)?);
            Ok(Arc::new(Host { address: address(&config), pool, lookout }))
        };
        let hosts = hosts.into_iter().map(host).collect::<Result<_, _>>()?;
        Ok(Self { hosts, current: AtomicUsize::new(0) })
    }

    pub(super) async fn connection(&self) -> Result<Object, StoreError> {
        Ok(self.connect().await?.1)
    }

    /// Runs `sql` as an unnamed statement, the only kind that every connection pooler passes on.
    pub(super) async fn query(
        &self,
        sql: &'static str,
        parameters: Vec<Parameter>,
    ) -> Result<Vec<Row>, StoreError> {
        let (host, connection) = self.connect().await?;
        // In a task of its own, so that the connection counts until the query has ended, even if
        // the caller has given up. To cancel a commit would release it from waiting for a standby.
        let query = tokio::spawn(Arc::clone(host).run(connection, sql, parameters));
        timeout(PATIENCE, query).await.map_err(|_| no_answer())?.map_err(StoreError::unavailable)?
    }

    async fn connect(&self) -> Result<(&Arc<Host>, Object), StoreError> {
        let (first, count) = (self.current.load(Ordering::Relaxed), self.hosts.len());
        let mut failures = Vec::new();
        for index in (first..count).chain(0..first) {
            let host = &self.hosts[index];
            let cause = match host.pool.get().await {
                Ok(connection) => {
                    self.current.store(index, Ordering::Relaxed);
                    return Ok((host, connection));
                }
                Err(PoolError::Timeout(_)) => "PostgreSQL has not answered in time".to_owned(),
                Err(PoolError::Backend(error)) => with_causes(&error),
                Err(error) => with_causes(&error),
            };
            failures.push(if count == 1 { cause } else { format!("{}: {cause}", host.address) });
        }
        Err(StoreError::Unavailable { reason: failures.join("; ") })
    }
}

fn pool(config: &Config, tls: &MakeRustlsConnect, size: usize) -> Result<Pool, StoreError> {
    let (mut config, time) = (config.clone(), *config.get_connect_timeout().unwrap_or(&PATIENCE));
    // The driver's limit is for reaching one address, and a name may have several.
    config.connect_timeout(time / 2);
    let pool = Pool::builder(Manager::new(config, tls.clone())).max_size(size);
    let pool = pool.runtime(Runtime::Tokio1).create_timeout(Some(time));
    pool.wait_timeout(Some(PATIENCE)).build().map_err(StoreError::unavailable)
}

impl Host {
    async fn run(
        self: Arc<Self>,
        connection: Object,
        sql: &str,
        parameters: Vec<Parameter>,
    ) -> Result<Vec<Row>, StoreError> {
        let parameters: Vec<(&(dyn ToSql + Sync), Type)> =
            parameters.iter().map(|(value, kind)| (&**value as _, kind.clone())).collect();
        let rows = tokio::select! {
            rows = connection.query_typed(sql, &parameters) => rows.map_err(StoreError::unavailable),
            () = self.until_answer_is_lost() => Err(no_answer()),
        };
        if rows.is_err() {
            // They may lead to a server that has gone, or that a failover has made read-only.
            drop(Object::take(connection));
            self.close_idle();
        }
        rows
    }

    /// Ends when a query is overdue and the server says that it is not working on any.
    async fn until_answer_is_lost(&self) {
        sleep(PATIENCE).await;
        self.close_idle();
        // Boxed, so that a query that is answered in time does not carry it.
        while Box::pin(self.is_working()).await.unwrap_or(true) {
            sleep(PATIENCE / 2).await;
        }
    }

    async fn is_working(&self) -> Option<bool> {
        let connection = self.lookout.get().await.ok()?;
        let rows = timeout(PATIENCE, connection.query_typed(IS_WORKING, &[])).await;
        let Ok(Ok(rows)) = rows else {
            drop(Object::take(connection));
            return None;
        };
        Some(!rows.is_empty())
    }

    fn close_idle(&self) {
        self.pool.retain(|_, _| false);
    }
}

fn no_answer() -> StoreError {
    let reason = format!("PostgreSQL has not answered in {} seconds", PATIENCE.as_secs());
    StoreError::Unavailable { reason }
}
