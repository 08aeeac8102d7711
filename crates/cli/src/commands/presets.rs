use anyhow::Result;
use ladders_files::{GameFile, Preset};
use serde::Serialize;

use crate::output::{self, BOLD};

const EXAMPLES: &str = "\
Examples:
  ladders presets                          List them
  ladders check sixes                      Show one's board and rules
  ladders convert party -o mine.toml       Copy one to change it";

/// List the games that come with Ladders
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print each preset's name, description and canonical game as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document {
    presets: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    description: &'static str,
    game: GameFile,
}

pub fn run(args: Args) -> Result<()> {
    let presets = Preset::all().iter();
    if args.json {
        let entry =
            |p: &Preset| Entry { name: p.name(), description: p.description(), game: p.game() };
        return Ok(output::json(&Document { presets: presets.map(entry).collect() })?);
    }
    let width = presets.clone().map(|preset| preset.name().len()).max().unwrap_or_default();
    let line = |p: &Preset| format!("{BOLD}{:width$}{BOLD:#}  {}\n", p.name(), p.description());
    Ok(output::print(presets.map(line).collect::<String>())?)
}
