//! Records, as a user of the library sees them.

mod on_disk;
mod own_rules;
mod questions;
mod reading;

use ladders_engine::Game;
use ladders_files::{Record, RecordError};

/// A record as release 0.1.0 wrote it. Every later release must read it, so it never changes.
const FORMAT_1: &str = include_str!("format-1.jsonl");

fn replay(bytes: impl AsRef<[u8]>) -> Result<Game, RecordError> {
    Record::read(bytes.as_ref())?.replay()
}

/// The fixture's first `count` lines.
fn first_lines(count: usize) -> String {
    FORMAT_1.lines().take(count).map(|line| format!("{line}\n")).collect()
}
