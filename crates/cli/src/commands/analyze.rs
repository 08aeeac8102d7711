mod choices;
mod csv;
mod decisions;
mod histogram;
mod words;

use anyhow::{Result, anyhow, bail};
use ladders_analysis::internal::{Report, Request};
use ladders_analysis::{AnalysisError, Limits};

use crate::failure::Usage;
use crate::game_args::GameArgs;
use crate::save::SaveArgs;
use crate::strategy::StrategyArgs;
use crate::terminal::Terminal;
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  ladders analyze                                 How long is the classic game, and is it fair?
  ladders analyze board.toml --players 4 --jumps  Also tell what each snake and ladder does
  ladders analyze --from 69,79 --collision bump   The odds of a game under way
  ladders analyze --players 4 --lengths           Does a game of four fit into a lesson?
  ladders analyze --brief --fractions             The mean as an exact fraction
  ladders analyze --csv matrix -o matrix.csv      The transition matrix, for a spreadsheet";

/// Work out exactly how long a game takes and who is likely to win
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, alias = "analyse")]
#[command(mut_arg("output", |arg| arg.requires("csv").help("Write the CSV to FILE")))]
pub struct Args {
    /// The number of players [default: 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,

    /// A cell for each seat, such as 69,79; the lone pawn begins on the first
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    from: Option<Vec<u32>>,

    /// Only a lone pawn's chance of finishing, means, deviation and minima
    #[arg(long)]
    brief: bool,

    /// Add the mean as an exact fraction
    #[arg(long)]
    fractions: bool,

    /// Add each jump's uses, and what it does to the mean
    #[arg(long)]
    jumps: bool,

    /// Add each cell's visits, and the mean from there
    #[arg(long)]
    cells: bool,

    /// Add the quantiles and the distribution of the table's turns and rounds
    #[arg(long, conflicts_with = "brief")]
    lengths: bool,

    /// Add every choice with its best option to the JSON
    #[arg(long, requires = "json")]
    decisions: bool,

    /// Print a table as CSV instead of the report
    #[arg(long, value_name = "TABLE")]
    #[arg(conflicts_with_all = ["json", "brief", "fractions", "jumps", "cells", "lengths"])]
    csv: Option<csv::Sheet>,

    #[command(flatten)]
    save: SaveArgs,

    #[command(flatten)]
    strategy: StrategyArgs,

    #[command(flatten)]
    work: WorkArgs,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct WorkArgs {
    /// The most work for one figure; the default is some seconds
    #[arg(long, value_name = "UNITS", default_value = "1e10", value_parser = units)]
    max_work: u64,
}

impl WorkArgs {
    pub fn limits(&self) -> Limits {
        Limits::default().with_work(self.max_work)
    }
}

fn units(text: &str) -> Result<u64, &'static str> {
    let units = text.parse().ok().filter(|units| (1e5..=1e15).contains(units));
    units.map(|units: f64| units as u64).ok_or("use a number from 1e5 to 1e15")
}

pub fn run(args: Args) -> Result<()> {
    if let (Some(players), Some(cells)) = (args.players, &args.from)
        && players != cells.len()
    {
        let seats = cells.len();
        bail!(Usage(format!("--players is {players}, but --from has a cell for {seats}")));
    }
    if args.players.is_some() && args.csv.is_some_and(|sheet| sheet != csv::Sheet::Lengths) {
        bail!(Usage("of the tables of --csv, only lengths takes --players".to_owned()));
    }
    let file = args.game.load()?;
    let request = Request {
        players: args.players.unwrap_or(Request::default().players),
        from: args.from,
        brief: args.brief,
        fractions: args.fractions,
        jumps: args.jumps,
        cells: args.cells,
        lengths: args.lengths,
        decisions: args.decisions,
        strategy: args.strategy.get(),
        limits: args.work.limits(),
    };
    if let Some(table) = args.csv {
        args.save.check()?;
        return args.save.write(progress::watching(|| table.of(file.variant(), &request))?);
    }
    let report =
        progress::watching(|| Report::new(file.variant(), &request)).map_err(with_remedy)?;
    if args.json {
        return Ok(output::json(&report)?);
    }
    let terminal = Terminal::stdout();
    Ok(output::print(words::InWords { file: &file, request: &request, report: &report, terminal })?)
}

/// A report fails on a limit only if not even the lone pawn can be solved.
fn with_remedy(error: AnalysisError) -> anyhow::Error {
    match error {
        AnalysisError::TooMuchWork { .. } | AnalysisError::TooManyStates { .. } => anyhow!(
            "no exact figures, even for a lone pawn: {error}; \
             raise --max-work, or estimate them with `ladders simulate`"
        ),
        error => error.into(),
    }
}
