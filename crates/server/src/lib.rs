//! The Ladders game server and its web page.
//!
//! A [`Server`] plays games over HTTP by the built-in rules or by yours, and keeps them on SQLite
//! or PostgreSQL. A roll is durable before anyone hears of it, and asking for it twice rolls once.
//! It runs on Tokio, and logs through `tracing`.

// Imports run one way: `routes`, `app`, `rooms` (games in memory, and their store), `hosted` (a
// game as its log tells it), `rulebook` (the rules that this server plays).

mod app;
mod builder;
mod clock;
mod connection;
mod error;
mod hosted;
mod limits;
mod metrics;
mod network;
mod problem;
mod rooms;
mod routes;
mod rulebook;
mod secret;
mod server;
mod throttle;
mod workers;

pub use builder::ServerBuilder;
pub use error::ServeError;
pub use ladders_store::StoreError;
pub use server::Server;

/// For the `ladders` command. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::limits::{BOT_PAUSE_MS, MAX_ROLLS};
}
