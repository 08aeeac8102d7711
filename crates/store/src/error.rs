use std::error::Error;

use thiserror::Error;

/// Why a call to the store failed. No message holds a password.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum StoreError {
    /// The location cannot be used, for this `reason`.
    #[error("cannot use the store's location: {reason}")]
    Location { reason: String },
    /// The database is down, full or failing, for this `reason`. A write that ends so has either
    /// happened whole or not at all.
    #[error("{reason}")]
    Unavailable { reason: String },
    /// The schema has the version `found`, and this release reads those up to `known`.
    #[error(
        "the schema has version {found}, and this release reads up to version {known}; upgrade Ladders"
    )]
    NewerSchema { found: u32, known: u32 },
    /// The file is a database of some other program.
    #[error("the file is a database of some other program")]
    ForeignDatabase,
    /// The log of `game` has later entries, but not the one with this `number`.
    #[error("entry {number} of game {game} is missing")]
    MissingEntry { game: String, number: u32 },
    /// A game's id or an entry holds a NUL, which PostgreSQL cannot keep.
    #[error("an id or an entry holds a NUL character")]
    Nul,
}

impl StoreError {
    pub(crate) fn location(reason: impl Into<String>) -> Self {
        Self::Location { reason: reason.into() }
    }

    pub(crate) fn unavailable<E: Error>(error: E) -> Self {
        Self::Unavailable { reason: with_causes(&error) }
    }
}

/// Drivers keep what went wrong in the sources of their errors.
pub(crate) fn with_causes(error: &dyn Error) -> String {
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |&cause| cause.source()) {
        let cause = cause.to_string();
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}
