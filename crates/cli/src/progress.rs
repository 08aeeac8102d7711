//! A progress bar on standard error, shown only on a terminal and cleared when it is dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
