//! Time as the store keeps it. Deadlines outlive a process, so they are on the wall clock.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Milliseconds since 1970.
pub(crate) type Millis = i64;

pub(crate) fn now() -> Millis {
    millis(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
}

pub(crate) fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}

/// The time from `now` to `deadline`, or zero once it has passed.
pub(crate) fn left(deadline: Millis, now: Millis) -> Duration {
    Duration::from_millis(deadline.saturating_sub(now).try_into().unwrap_or(0))
}
