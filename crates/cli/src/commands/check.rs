use anyhow::Result;
use ladders_files::GameFile;
use serde::Serialize;

use crate::game_args::{self, GameArgs};
use crate::output::{self, BOLD};

const EXAMPLES: &str = "\
Examples:
  ladders check board.csv                  Read a spreadsheet, and list every fault in it
  ladders check classic --dice 2d6         Find the cell where two dice get stuck
  ladders check chained.json --chains follow --json
  echo '4 -> 14' | ladders check - --size 30";

/// Read a game, show how it was understood, and report its faults
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Print the canonical game and the warnings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document<'a, W> {
    game: &'a GameFile,
    warnings: &'a [W],
}

pub fn run(args: Args) -> Result<()> {
    let reading = game_args::read(args.game.source(), &args.game.overrides.reader()?)?;
    let (game, warnings) = (reading.game(), reading.warnings());
    if args.json {
        return Ok(output::json(&Document { game, warnings })?);
    }
    warnings.iter().for_each(output::warn);
    let name = game.name().unwrap_or("The game");
    Ok(output::print(format_args!("{BOLD}{name}{BOLD:#}: {}\n", game.variant()))?)
}
