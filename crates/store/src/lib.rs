//! Where the Ladders server keeps its games: one append-only log for each, on SQLite or
//! PostgreSQL.
//!
//! The store knows nothing of the rules. An entry is text with a number, and a write succeeds only
//! if the log ends where its writer thinks, so of several writers exactly one wins. It is a part of
//! `ladders-server`: only its errors and its schemas are public.

mod error;
mod postgres;
mod schema;
mod sqlite;
mod store;
mod tip;
mod writer;

pub use error::StoreError;

/// For `ladders-server`. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::store::Store;
    pub use crate::tip::Tip;
}
