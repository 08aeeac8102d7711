//! The store's tests. Those on PostgreSQL run with `.ci/with-postgres cargo test -- --ignored`.

mod conformance;
mod database;
mod opening;
mod postgres;
