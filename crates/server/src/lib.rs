//! The Ladders game server and its web page.
//!
//! A [`Server`] plays games over HTTP by the built-in rules or by yours, and keeps them on SQLite
//! or PostgreSQL. A roll is durable before anyone hears of it, and asking for it twice rolls once.
//! It runs on Tokio, and logs through `tracing`.

mod app;
mod builder;
mod clock;
mod connection;
mod error;
mod http;
mod limits;
mod metrics;
mod network;
mod page;
mod problem;
mod rooms;
mod rulebook;
mod secret;
mod server;
mod table;
mod throttle;
mod workers;

pub use builder::ServerBuilder;
pub use error::ServeError;
pub use ladders_store::StoreError;
pub use server::Server;
