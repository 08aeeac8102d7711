use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ladders_engine::Game;
use ladders_files::{Record, RecordError};

use crate::{game_report, output};

const EXAMPLES: &str = "\
Examples:
  ladders play --auto --save game.jsonl    Make a record
  ladders replay game.jsonl                Check every line of it, and tell the game
  ladders replay - --json < game.jsonl     Print what `play --json` printed";

/// Verify a saved game, and tell it again
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record from `play --save` or from the server, or - for standard input
    #[arg(value_name = "FILE")]
    record: PathBuf,

    /// Print the events, positions, winner and ranking as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let record = read(&args.record)?;
    let (game, warning) = verify(&record, &args.record)?;
    warning.iter().for_each(output::warn);
    Ok(game_report::print(record.game_file(), &game, args.json)?)
}

/// Reads the record in a file, or for `-` on standard input.
pub fn read(source: &Path) -> Result<Record> {
    let record = match source == "-" {
        true => Record::read(io::stdin()),
        false => File::open(source).map_err(RecordError::from).and_then(Record::read),
    };
    record.with_context(|| format!("cannot read {}", name(source)))
}

/// Replays `record`, with a warning if it has a torn line.
pub fn verify(record: &Record, source: &Path) -> Result<(Game, Option<String>)> {
    let name = name(source);
    let game = record.replay().map_err(|error| match error {
        RecordError::OtherRules { recorded, .. } => anyhow!(
            "its rules ({recorded}) are not all built in, so only the program that wrote it can"
        ),
        error => error.into(),
    });
    let game = game.with_context(|| format!("cannot replay {name}"))?;
    let warn = |line| format!("{name}: line {line}, the last, is cut short and was left out");
    Ok((game, record.torn_line().map(warn)))
}

fn name(source: &Path) -> String {
    if source == "-" { "standard input".to_owned() } else { source.display().to_string() }
}
