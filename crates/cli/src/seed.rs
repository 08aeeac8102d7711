use std::hash::{BuildHasher, RandomState};

/// A seed for a command that was given none, short enough to type again.
pub fn fresh() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
