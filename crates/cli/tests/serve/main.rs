//! `ladders serve`, as real processes on loopback.
//!
//! The ignored tests run with `.ci/with-postgres cargo test -- --ignored`.
#![cfg(unix)]

mod api;
mod node;
mod store;

mod automatic;
mod backups;
mod connecting;
mod failover;
mod failures;
mod greedy;
mod hosting;
mod kills;
mod limits;
mod operating;
mod page;
mod playing;
mod questions;
mod races;
mod released;
mod streams;
