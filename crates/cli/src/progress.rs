//! A progress bar on standard error, shown only on a terminal and cleared when it is dropped.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ladders_analysis::Watch;

/// A bar for `total` of the things that `unit` names.
pub fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("[{bar:24}] {human_pos} of {human_len} {prefix}{wide_msg}")
            .expect("the template is valid")
            .progress_chars("=> ");
    ProgressBar::new(total)
        .with_style(style)
        .with_prefix(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// Runs `analysis`, and once it has taken a moment, shows how much work it has done.
pub fn watching<T>(analysis: impl FnOnce() -> T) -> T {
    const PAUSE: Duration = Duration::from_millis(400);
    let (watch, (running, ended)) = (&Watch::new(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            while ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(format!("Working it out: {:.1e} units of work", watch.work()));
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        let _until_it_returns = running;
        watch.over(analysis)
    })
}
