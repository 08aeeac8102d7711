//! Game files, presets and records for the Ladders engine.
