use std::io;

use ladders_store::StoreError;
use thiserror::Error;

/// Why a [`Server`](crate::Server) could not start. No message holds a password.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum ServeError {
    /// It cannot listen on `address`, for this `cause`.
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: String, cause: io::Error },
    /// The store's location is malformed.
    #[error(transparent)]
    Location(StoreError),
    /// It cannot open the store at `location`, for this `cause`.
    #[error("cannot open the store {location}: {cause}")]
    Store { location: String, cause: StoreError },
}
