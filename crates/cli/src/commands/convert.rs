use std::iter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use ladders_files::GameFile;
use ladders_rules::Variant;

use crate::game_args::{self, GameArgs};
use crate::output;
use crate::save::SaveArgs;

const EXAMPLES: &str = "\
Examples:
  ladders convert classic -o mine.toml     Start a game file of your own
  ladders convert board.csv --size 64      Print a spreadsheet's board as TOML
  ladders convert snakes.csv ladders.csv   Join two files into one game
  ladders convert mine.toml -o jumps.csv   Take the jumps to a spreadsheet
  ladders convert mine.toml --overshoot bounce -o mine.toml --force";

/// Write a game as canonical TOML or JSON, or its jumps as CSV
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// More files to join to GAME; their settings must agree
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,

    /// The format [default: the extension of FILE, or toml]
    #[arg(long, value_name = "FORMAT", visible_alias = "format", ignore_case = true)]
    to: Option<Format>,

    /// Write the JSON Schema of game files instead, for an editor
    #[arg(long, conflicts_with_all = ["game", "Overrides", "to"])]
    schema: bool,

    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,

    #[command(flatten)]
    save: SaveArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Format {
    Toml,
    Json,
    Csv,
}

impl Format {
    /// The format that the extension of `path` names, or else TOML.
    pub fn of(path: Option<&Path>) -> Self {
        let named = || Self::from_str(path?.extension()?.to_str()?, true).ok();
        named().unwrap_or(Self::Toml)
    }

    pub fn write(self, game: &GameFile) -> String {
        match self {
            Self::Toml => game.to_toml(),
            Self::Json => game.to_json(),
            Self::Csv => csv(game),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    args.save.check()?;
    if args.schema {
        return args.save.write(GameFile::SCHEMA);
    }
    let game = if args.more.is_empty() {
        args.game.load()?
    } else {
        let sources = iter::once(args.game.source()).chain(args.more.iter().map(PathBuf::as_path));
        game_args::load_joined(sources, &args.game.overrides.reader()?)?
    };
    let asked = args.to.or(args.json.then_some(Format::Json));
    args.save.write(asked.unwrap_or(Format::of(args.save.path())).write(&game))
}

fn csv(game: &GameFile) -> String {
    let (variant, board) = (game.variant(), game.variant().board());
    let is_plain =
        *variant == Variant::new(board.clone()) && (board.size(), board.start()) == (100, 0);
    if !is_plain {
        output::warn("CSV holds only the jumps; the size, start, dice and rules are left out");
    }
    if board.has_early_goal() {
        output::warn("CSV holds only the jumps; the goal is left out");
    }
    if game.labels().len() > 0 || game.instructions().is_some() {
        output::warn("CSV holds only the jumps; the labels and instructions are left out");
    }
    game.to_csv()
}
