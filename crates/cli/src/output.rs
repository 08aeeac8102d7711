//! Results go to standard output, and warnings to standard error.
//!
//! Both streams drop colour when they are redirected or `NO_COLOR` is set. `println!` panics on a
//! closed pipe; these functions return the error, which ends the command quietly.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use ladders_engine::internal::rearranges_text;
use serde::Serialize;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// Prints `text` as it is, with no newline added.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.to_string().as_bytes())?;
    stdout.flush()
}

/// Prints the one document of `--json`. Call it last, so that a failure prints nothing.
pub fn json(document: &impl Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut stdout, document)?;
    writeln!(stdout)?;
    stdout.flush()
}

/// Prints a warning to standard error.
pub fn warn(message: impl Display) {
    note(format_args!("{WARNING}warning:{WARNING:#} {}", printable(message)));
}

/// Prints a line to standard error. Text from a user must be made [`printable`] first.
pub fn note(line: impl Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// `text` with its control characters spelt out, but for newlines.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if c.is_control() && c != '\n' || rearranges_text(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
