//! Accepting connections, and dropping the slow ones, which `axum::serve` would keep for ever.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;
use tokio_io_timeout::TimeoutWriter;
use tokio_util::task::TaskTracker;

use crate::app::App;
use crate::throttle::{Client, Place, Places};
use crate::{limits, routes};

const HEAD_BYTES: usize = 64 << 10;

/// Never returns. Dropping it closes the listener.
pub(crate) async fn accept_all(listener: TcpListener, app: &Arc<App>, tasks: &TaskTracker) {
    let router = routes::router(app);
    let places = Places::new(limits::CONNECTIONS, limits::CONNECTIONS_PER_ADDRESS);
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                let is_proxy = app.settings.behind_proxy;
                let client = if is_proxy { Client::UNLIMITED } else { app.client_at(peer.ip()) };
                if let Ok(place) = places.take(client) {
                    tasks.spawn(serve(socket, peer, Arc::clone(app), router.clone(), place));
                }
            }
            Err(error) => {
                // Most likely the process is out of file descriptors, until a connection closes.
                tracing::warn!(cause = error.to_string(), "cannot accept a connection");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn serve(socket: TcpStream, peer: SocketAddr, app: Arc<App>, router: Router, _place: Place) {
    // It fails only on a socket that has closed, which the first read will show.
    let _ = socket.set_nodelay(true);
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(limits::WRITE_TIME));

    let service = service_fn(|request| routes::answer(&app, router.clone(), peer.ip(), request));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::HEAD_TIME)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(socket)), service);
    let mut connection = pin!(connection);
    if app.shutdown.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        // A client that has gone away is not an event.
        let _ = connection.await;
    }
}
