use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

thread_local! {
    static CURRENT: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Lets another thread follow the progress of an analysis, and cancel it. Clones share one watch.
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_rules::Variant};
/// let (variant, watch) = (Variant::new(Board::classic()), Watch::new());
/// assert!(watch.over(|| Odds::new(&variant, 2)).is_ok() && watch.work() > 0);
///
/// watch.cancel(); // as a rule, on a clone in another thread
/// assert_eq!(watch.over(|| Odds::new(&variant, 2)), Err(AnalysisError::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Watch(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    work: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Watch {
    /// A watch that has seen no work.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs `work` on this thread, and watches every analysis that it makes.
    pub fn over<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Watch>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }
        let _even_after_a_panic = Restore(CURRENT.replace(Some(self.clone())));
        work()
    }

    /// The watch that this thread runs under, to hand on to other threads that help it.
    pub fn current() -> Option<Self> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Makes the work stop within moments, with [`Cancelled`](crate::AnalysisError::Cancelled).
    /// A function that returns no `Result` falls back as it does when it passes its limits.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    /// The units of work so far, as [`Limits`](crate::Limits) counts them, over all figures.
    pub fn work(&self) -> u64 {
        self.0.work.load(Relaxed)
    }

    /// Adds to the work done.
    pub(crate) fn count(&self, work: u64) {
        self.0.work.fetch_add(work, Relaxed);
    }
}
