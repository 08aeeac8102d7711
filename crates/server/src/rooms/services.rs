//! What all rooms share.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use ladders_store::StoreError;
use ladders_store::internal::Store;
use tokio::sync::{Mutex, MutexGuard};

use super::pace::Pace;
use crate::metrics::Metrics;
use crate::problem::Problem;
use crate::rulebook::Rulebook;
use crate::workers::Pool;
use crate::{clock, limits};

pub(super) struct Services {
    pub(super) store: Store,
    pub(super) rulebook: Arc<Rulebook>,
    pub(super) bot_pause: Duration,
    pub(super) metrics: Arc<Metrics>,
    pub(super) pace: Pace,
    /// They solve the strategies of bots and timers.
    pub(super) solvers: Pool,
    large_entry: Mutex<()>,
    last_store_warning: AtomicI64,
}

impl Services {
    pub(super) fn new(
        store: Store,
        rulebook: Arc<Rulebook>,
        bot_pause: Duration,
        metrics: Arc<Metrics>,
    ) -> Self {
        let (pace, large_entry, last_store_warning) = Default::default();
        let solvers = Pool::for_this_machine();
        Self { store, rulebook, bot_pause, metrics, pace, solvers, large_entry, last_store_warning }
    }

    /// Large entries are written and read one at a time, so that a roll never waits for a heap of
    /// them. Any other needs no turn.
    pub(super) async fn turn_for(&self, entry: &str) -> Option<MutexGuard<'_, ()>> {
        if entry.len() > limits::LARGE_BYTES { Some(self.large_entry.lock().await) } else { None }
    }

    /// An outage fails every request, and is logged once a second.
    pub(super) fn store_failed(&self, error: &StoreError) -> Problem {
        self.metrics.store_errors.inc();
        let second = clock::now() / 1000;
        if self.last_store_warning.swap(second, Ordering::Relaxed) != second {
            tracing::warn!(cause = error.to_string(), "the store is unavailable");
        }
        Problem::store_unavailable()
    }
}
