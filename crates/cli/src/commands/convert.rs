use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use ladders_files::{GameFile, Reader};

use crate::game_args::GameArgs;
use crate::output;
use crate::save::SaveArgs;

const EXAMPLES: &str = "\
Examples:
  ladders convert classic -o mine.toml     Start a game file of your own
  ladders convert board.csv --size 64      Print a spreadsheet's board as TOML
  ladders convert mine.toml -o jumps.csv   Take the jumps to a spreadsheet
  ladders convert mine.toml --overshoot bounce -o mine.toml --force";

/// Write a game as canonical TOML or JSON, or its jumps as CSV
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The format [default: the extension of FILE, or toml]
    #[arg(long, value_name = "FORMAT", visible_alias = "format", ignore_case = true)]
    to: Option<Format>,

    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,

    #[command(flatten)]
    save: SaveArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Toml,
    Json,
    Csv,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}

pub fn run(args: Args) -> Result<()> {
    args.save.check()?;
    let game = args.game.load()?;
    let asked = args.to.or(args.json.then_some(Format::Json));
    let format = asked.or_else(|| Format::of(args.save.path()?)).unwrap_or(Format::Toml);
    args.save.write(match format {
        Format::Toml => game.to_toml(),
        Format::Json => game.to_json(),
        Format::Csv => csv(&game),
    })
}

fn csv(game: &GameFile) -> String {
    let csv = game.to_csv();
    let read_back = Reader::new().read(&csv);
    if !read_back.is_ok_and(|reading| reading.game().variant() == game.variant()) {
        output::warn("CSV holds only the jumps; the size, start, dice and rules are left out");
    }
    csv
}
