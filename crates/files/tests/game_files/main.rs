//! Reading and writing game files.

mod corpus;
mod format_2;
mod forms;
mod joined;
mod jump_keys;
mod limits;
mod overrides;
mod properties;
mod refusals;
mod released;
mod schema;
mod schema_source;
mod standard;
mod workbooks;

use ladders_files::{GameFile, Reader, Reading};

fn read(text: &str) -> Reading {
    Reader::new().read(text).unwrap_or_else(|error| panic!("{text}\n=> {error}"))
}

fn jumps(game: &GameFile) -> Vec<(u32, u32)> {
    game.variant().board().jumps().iter().map(|&jump| jump.into()).collect()
}

fn codes(reading: &Reading) -> Vec<&'static str> {
    reading.warnings().iter().map(|warning| warning.code()).collect()
}
