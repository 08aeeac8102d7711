//! Turning an error into a message and an exit status.

use std::process::ExitCode;
use std::{fmt, io};

use ladders_files::FileError;
use ladders_files::internal::abridged;

use crate::output::{BOLD, ERROR, note, printable};

/// A mistake in the arguments that the parser cannot see. The exit status is 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Prints `error`, and returns the exit status. The context of a [`FileError`] names its source.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<FileError>() {
        Some(faults) => {
            let source = error.chain().nth(1).map(|_| printable(error));
            report_faults(source.as_deref(), &abridged(faults.clone()));
        }
        None => note(format_args!("{ERROR}error:{ERROR:#} {}", printable(format!("{error:#}")))),
    }
    if error.is::<Usage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}

fn report_faults(source: Option<&str>, error: &FileError) {
    for fault in error.faults() {
        let place = match (source, fault.line()) {
            (Some(source), Some(line)) => format!("{source}, line {line}: "),
            (Some(source), None) => format!("{source}: "),
            (None, _) => String::new(),
        };
        note(format_args!("{ERROR}error:{ERROR:#} {place}{BOLD}{}{BOLD:#}", fault.message()));
        if let (Some(line), Some(excerpt)) = (fault.line(), fault.excerpt()) {
            note(format_args!("{line:>6} | {excerpt}"));
        }
        if let Some(help) = fault.help() {
            note(format_args!("  help: {help}"));
        }
    }
    if error.omitted() > 0 {
        note(format_args!("{ERROR}error:{ERROR:#} and {} more", error.omitted()));
    }
}
