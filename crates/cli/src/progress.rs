//! A progress bar on standard error, shown only on a terminal and cleared when the work is done.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ladders_analysis::Watch;

/// Runs a `job` that moves a bar up to `total` of the things that `unit` names. One of those can
/// take long, so the work is shown beside it.
pub fn counting<T>(total: u64, unit: &'static str, job: impl FnOnce(&ProgressBar) -> T) -> T {
    let style =
        ProgressStyle::with_template("[{bar:24}] {human_pos} of {human_len} {prefix}{wide_msg}")
            .expect("the template is valid")
            .progress_chars("=> ");
    let bar = ProgressBar::new(total).with_style(style).with_prefix(unit);
    showing_work(&bar, ",", || job(&bar))
}

/// Runs `analysis`, and once it has taken a moment, shows how much work it has done.
pub fn watching<T>(analysis: impl FnOnce() -> T) -> T {
    showing_work(&ProgressBar::new_spinner(), "Working it out:", analysis)
}

fn showing_work<T>(bar: &ProgressBar, lead: &str, job: impl FnOnce() -> T) -> T {
    const PAUSE: Duration = Duration::from_millis(400);
    let (watch, (running, ended)) = (&Watch::new(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(format!("{lead} {:.1e} units of work", watch.work()));
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _until_it_returns = running;
        watch.over(job)
    })
}
