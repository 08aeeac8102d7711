//! Putting off Ctrl-C and `kill` until a file is in order.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    act_at_once: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { act_at_once: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&signals.act_at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&signals.pending), signal as _))
            .expect("these signals can be handled");
    }
    signals
});

/// Does `work`. A signal that comes meanwhile ends the program only afterwards.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    with(false, work)
}

/// Does long `work` that a signal ends at once, even in the middle of [`deferred`] work.
pub fn allowed<T>(work: impl FnOnce() -> T) -> T {
    with(true, work)
}

fn with<T>(act_at_once: bool, work: impl FnOnce() -> T) -> T {
    let before = SIGNALS.act_at_once.load(SeqCst);
    switch_to(act_at_once);
    let result = work();
    switch_to(before);
    result
}

fn switch_to(act_at_once: bool) {
    SIGNALS.act_at_once.store(act_at_once, SeqCst);
    if act_at_once && is_pending() {
        // It returns only for a signal that it does not know.
        let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as c_int);
    }
}

/// Whether [`deferred`] work should wind up.
pub fn is_pending() -> bool {
    SIGNALS.pending.load(SeqCst) != 0
}
