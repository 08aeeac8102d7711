use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::{connection, limits};

/// A node that is listening, with its store open.
///
/// ```
/// # use ladders_server::Server;
/// # #[tokio::main]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("games.db").display().to_string();
/// # let stop = async {};
/// let server = Server::builder(file).bind("127.0.0.1:0").await?;
/// assert!(server.address().ip().is_loopback());
/// server.run_until(stop).await;
/// # Ok(())
/// # }
/// ```
#[must_use]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
}

impl Server {
    pub(crate) fn new(listener: TcpListener, address: SocketAddr, app: App) -> Self {
        Self { listener, address, app: Arc::new(app) }
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The URL that other devices can open, unless it listens on loopback or behind a proxy.
    pub fn network_url(&self) -> Option<&str> {
        self.app.network_url.as_deref()
    }

    /// Serves until `stop` is ready. It then ends the event streams, and gives the requests in
    /// flight five seconds.
    pub async fn run_until(self, stop: impl Future<Output = ()>) {
        let Self { listener, address, app } = self;
        let (tasks, shutdown) = (TaskTracker::new(), app.shutdown.clone().drop_guard());
        tasks.spawn(Arc::clone(&app).keep_up());
        tracing::info!(%address, "serving");
        tokio::select! {
            () = connection::accept_all(listener, &app, &tasks) => {}
            () = stop => {}
        }
        tracing::info!("shutting down");
        drop(shutdown);
        tasks.close();
        if timeout(limits::SHUTDOWN_TIME, tasks.wait()).await.is_err() {
            tracing::warn!(connections = tasks.len(), "some requests did not finish");
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}
