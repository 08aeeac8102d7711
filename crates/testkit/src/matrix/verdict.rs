//! Compares a matrix with its stored snapshots, and sums up what failed.

use std::collections::HashSet;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use super::stored::Stored;
use super::values::Value;
use super::{Axes, Caller, Snapshot};

const CHANGED: &str = "its snapshot is new or has changed";
const MOST_LISTED: usize = 8;

/// Runs `assert` on every snapshot, so that one run writes all that are new, and then fails for
/// all that failed.
#[track_caller]
pub fn assert_all(axes: &Axes<'_>, caller: &Caller, assert: impl Fn(&str, &str)) {
    let (snapshots, stored) = (axes.snapshots(), Stored::of(caller));
    let mut names = HashSet::new();
    let mut judge = Judge { stored: &stored, assert, first_diff: None };
    let mut failures = Vec::new();
    for snapshot @ Snapshot { name, text, .. } in &snapshots {
        let cause = match text {
            _ if !names.insert(name.as_str()) => {
                "two combinations have this name; give each policy a `name` of its own"
            }
            Err(cause) => cause,
            Ok(text) if judge.passes(name, text) => continue,
            Ok(_) => CHANGED,
        };
        failures.push((snapshot, cause));
    }

    let mut report = Vec::from_iter((!failures.is_empty()).then(|| summary(&failures, &snapshots)));
    let stale = stored.stale(|name| names.contains(name));
    if !stale.is_empty() && axes.matrix.is_covering {
        report.push(leftovers(&stale));
    } else if !stale.is_empty() {
        // Users rely on `Matrix::new` passing here, so it only warns. It writes to stderr directly,
        // since the test runner would hide `eprintln!`.
        let _ = writeln!(std::io::stderr(), "warning: {}", leftovers(&stale));
    }
    assert!(report.is_empty(), "{}", report.join("\n"));
}

/// Lets insta print one diff, and no more.
struct Judge<'a, A> {
    stored: &'a Stored,
    assert: A,
    /// Once a diff has been shown: the header of its file for review, if insta writes such files.
    first_diff: Option<Option<String>>,
}

impl<A: Fn(&str, &str)> Judge<'_, A> {
    fn passes(&mut self, name: &str, text: &str) -> bool {
        let looks_changed = !self.stored.holds(name, text);
        match &self.first_diff {
            Some(None) if looks_changed => return false,
            Some(Some(header))
                if looks_changed && self.stored.propose(name, header, text).is_ok() =>
            {
                return false;
            }
            _ => {}
        }
        let passes = catch_unwind(AssertUnwindSafe(|| (self.assert)(name, text))).is_ok();
        if !passes && looks_changed {
            self.first_diff.get_or_insert_with(|| self.stored.pending_header(name, text));
        }
        passes
    }
}

fn summary(failures: &[(&Snapshot<'_>, &str)], all: &[Snapshot<'_>]) -> String {
    let has = |snapshot: &Snapshot<'_>, value: &Value| {
        snapshot.values.iter().any(|&other| std::ptr::eq(other, value))
    };
    // A value that every combination has says nothing about the failures.
    let shared = failures[0].0.values.iter().filter(|value| {
        failures.iter().all(|(failed, _)| has(failed, value))
            && !all.iter().all(|any| has(any, value))
    });
    let shared = Vec::from_iter(shared.map(|value| format!("{value:?}")));
    let culprit = match failures.len() > 1 && !shared.is_empty() {
        true => format!(", all with {}", shared.join(" and ")),
        false => String::new(),
    };
    let lines = failures.iter().map(|(failed, cause)| format!("{}: {cause}", failed.name));
    format!("{} of {} combinations failed{culprit}:{}", failures.len(), all.len(), some_of(lines))
}

fn leftovers(stale: &[PathBuf]) -> String {
    let files = some_of(stale.iter().map(|path| path.display().to_string()));
    format!("{} snapshots are of combinations that are gone; delete them:{files}", stale.len())
}

/// The first few, each on a line of its own.
fn some_of(lines: impl ExactSizeIterator<Item = String>) -> String {
    let more =
        lines.len().checked_sub(MOST_LISTED + 1).map(|more| format!("and {} more", more + 1));
    lines.take(MOST_LISTED).chain(more).map(|line| format!("\n  {line}")).collect()
}
