use anyhow::Result;
use ladders_analysis::{Limits, check};
use ladders_board::Jump;
use ladders_files::{FileWarning, GameFile};
use ladders_rules::WrittenRules;
use ladders_rules::internal::Printable;
use serde::Serialize;

use crate::figures::counted;
use crate::game_args::{self, GameArgs};
use crate::output::{self, BOLD};
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  ladders check board.csv                  Read a spreadsheet, and list every fault in it
  ladders check classic --dice 2d6         Find the cell where two dice get stuck
  ladders check chained.json --chains follow --json
  echo '4 -> 14' | ladders check - --size 30";

/// The summary lists this many snakes, and as many ladders, so many to a line.
const MAX_LISTED: usize = 48;
const PER_LINE: usize = 6;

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
struct Document<'a> {
    game: &'a GameFile,
    warnings: Vec<Warning<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Warning<'a> {
    OfFile(&'a FileWarning),
    OfGame(&'a ladders_analysis::Warning),
}

pub fn run(args: Args) -> Result<()> {
    let reading = game_args::read(args.game.source(), &args.game.overrides.reader()?)?;
    let game = reading.game();
    let checked = progress::watching(|| check(game.variant(), Limits::default()));
    // An assumed size may be why nobody can finish.
    if !args.json || checked.is_err() {
        reading.warnings().iter().for_each(output::warn);
    }
    let checked = checked?;
    if args.json {
        let of_file = reading.warnings().iter().map(Warning::OfFile);
        let warnings = of_file.chain(checked.iter().map(Warning::OfGame)).collect();
        return Ok(output::json(&Document { game, warnings })?);
    }
    output::print(summary(game))?;
    checked.iter().for_each(output::warn);
    Ok(())
}

fn summary(game: &GameFile) -> String {
    let variant = game.variant();
    let board = variant.board();
    let start = match board.start() {
        0 => "off the board".to_owned(),
        cell => format!("on cell {cell}"),
    };
    let goal = match board.has_early_goal() {
        true => format!(", and finish on cell {}", board.goal()),
        false => String::new(),
    };
    let (snakes, ladders): (Vec<_>, Vec<_>) = board.jumps().iter().partition(|j| j.is_snake());
    let rows = [
        ("Board", format!("{} cells; pawns begin {start}{goal}", board.size())),
        ("Ladders", listed(&ladders)),
        ("Snakes", listed(&snakes)),
        ("Dice", variant.dice().to_string()),
        ("Rules", variant.rules().clone().with_written_rules(WrittenRules::default()).to_string()),
    ];
    let name = game.name().map(|name| ("Name", name.to_owned()));
    let line = |(label, text): (&str, String)| {
        format!("{BOLD}{label:9}{BOLD:#}{}\n", text.replace('\n', "\n         "))
    };
    name.into_iter().chain(rows).chain(format_2_rows(game)).map(line).collect()
}

/// The counters, the house rules in words and the texts, of which most games have none.
fn format_2_rows(game: &GameFile) -> impl Iterator<Item = (&'static str, String)> {
    let (variant, written) = (game.variant(), game.variant().rules().written_rules());
    let start = variant.start(1).expect("one player can be seated");
    let own = variant.counters(&start, 0).into_iter().map(|counter| (counter, "each player's"));
    let shared = variant.shared_counters(&start).into_iter().map(|it| (it, "the table's"));
    let counter = |((name, value), whose)| format!("{name}: {whose}, starting at {value}");
    let rule = |(name, sentence)| format!("{name}: {sentence}");
    let labels = (game.labels().len() > 0).then(|| counted(game.labels().len(), "cell"));
    let rows: [(_, Vec<String>); 4] = [
        ("Counters", own.chain(shared).map(counter).collect()),
        ("House", written.names().zip(written.sentences()).map(rule).collect()),
        ("Labels", labels.into_iter().collect()),
        ("Printed", game.instructions().unwrap_or_default().to_vec()),
    ];
    let one_a_line = |texts: Vec<String>| {
        let lines = texts.iter().map(|text| output::printable(Printable(text)));
        Vec::from_iter(lines).join("\n")
    };
    let rows = rows.into_iter().filter(|(_, texts)| !texts.is_empty());
    rows.map(move |(label, texts)| (label, one_a_line(texts)))
}

fn listed(jumps: &[Jump]) -> String {
    let shown = &jumps[..jumps.len().min(MAX_LISTED)];
    let line = |some: &[Jump]| Vec::from_iter(some.iter().map(Jump::to_string)).join(", ");
    let lines = Vec::from_iter(shown.chunks(PER_LINE).map(line)).join(",\n");
    match jumps.len() - shown.len() {
        _ if jumps.is_empty() => "none".to_owned(),
        0 => lines,
        more => format!("{lines},\nand {more} more"),
    }
}
