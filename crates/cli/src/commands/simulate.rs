use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use clap::value_parser;
use indicatif::HumanCount;
use ladders_analysis::{Simulation, SimulationError, SimulationReport, Strategy};
use serde::Serialize;

use crate::game_args::GameArgs;
use crate::output::{self, BOLD, printable};
use crate::strategy::StrategyArgs;
use crate::{progress, seed};

const EXAMPLES: &str = "\
Examples:
  ladders simulate                                  A million games of one pawn
  ladders simulate --players 4 --collision bump     Who wins, and how soon
  ladders simulate mine.toml --games 5000 --seed 7 --json";

/// Play many games with random dice, and count how they end
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    games: u64,

    /// The number of players
    #[arg(long, value_name = "N", default_value_t = 1)]
    players: usize,

    /// Seed the dice, to get the same figures again [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The number of threads, which does not change the figures [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,

    /// Stop a game after this many rolls, and count it as unfinished
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_rolls: Option<u64>,

    #[command(flatten)]
    strategy: StrategyArgs,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    report: &'a SimulationReport,
    lengths: Lengths<'a>,
}

#[derive(Serialize)]
struct Lengths<'a> {
    turns: BTreeMap<String, Option<u64>>,
    rounds: BTreeMap<String, Option<u64>>,
    games: &'a [(u64, u64)],
}

impl<'a> Document<'a> {
    fn of(report: &'a SimulationReport) -> Self {
        let quantiles = |of: fn(&SimulationReport, f64) -> Option<u64>| {
            [0.25, 0.5, 0.75, 0.9, 0.99].map(|share| (share.to_string(), of(report, share))).into()
        };
        let turns = quantiles(SimulationReport::turns_quantile);
        let rounds = quantiles(SimulationReport::rounds_quantile);
        Self { report, lengths: Lengths { turns, rounds, games: report.lengths() } }
    }
}

pub fn run(args: Args) -> Result<()> {
    let game = args.game.load()?;
    let mut simulation = Simulation::new(game.variant())
        .with_players(args.players)
        .with_games(args.games)
        .with_strategy(args.strategy.get())
        .with_seed(args.seed.unwrap_or_else(seed::fresh));
    if let Some(threads) = args.threads {
        simulation = simulation.with_threads(threads.into());
    }
    if let Some(rolls) = args.max_rolls {
        simulation = simulation.with_max_rolls(rolls);
    }
    let report = progress::counting(args.games, "games", |bar| {
        simulation.run_with_progress(|games| bar.set_position(games))
    });
    let report = report.map_err(|error| match error {
        SimulationError::GameTooLong { .. } => anyhow!(
            "{error}\n  help: `ladders analyze` solves games of any length; \
             or stop each game early with --max-rolls"
        ),
        _ => error.into(),
    })?;

    if report.cut_off() > 0 {
        output::warn(format_args!(
            "--max-rolls stopped {} that might have ended later, so the mean is too short",
            count(report.cut_off(), "game")
        ));
    }
    if report.strategy() == Some(Strategy::First) && args.strategy.get() != Strategy::First {
        output::warn("the best play is too much work to find, so players took the first option");
    }
    if args.json {
        return Ok(output::json(&Document::of(&report))?);
    }
    let name = game.name().map(|name| format!("{BOLD}{}{BOLD:#}: ", printable(name)));
    let heading = format!("{}{}", name.unwrap_or_default(), game.variant());
    Ok(output::print(format_args!("{heading}\n{}\n", in_words(&report).join("\n")))?)
}

fn in_words(report: &SimulationReport) -> Vec<String> {
    let players = report.wins().len();
    let share = |games: u64| games as f64 / report.games() as f64;
    let mut lines = vec![format!(
        "Played {} of {}, in {}. The seed is {}.",
        count(report.games(), "game"),
        count(players as u64, "player"),
        count(report.rolls(), "roll"),
        report.seed()
    )];
    lines.extend(report.strategy().map(|strategy| {
        let how = match strategy {
            Strategy::First => "by taking the first option",
            Strategy::Random => "at random",
            _ => "as is best for a lone pawn",
        };
        format!("Choices were made {how}.")
    }));
    lines.push(String::new());
    let whose = if players == 1 { "" } else { " of all players together" };
    let which = if report.unfinished() == 0 { "A game" } else { "A game that ends" };
    lines.push(match (report.mean_turns(), report.sd_turns().zip(report.turns_standard_error())) {
        (None, _) => "No game ended.".to_owned(),
        (Some(turns), None) => {
            format!("One game ended, after {}{whose}.", count(turns as u64, "turn"))
        }
        (Some(mean), Some((sd, error))) => format!(
            "{which} takes {mean:.3} turns{whose} on average (standard error {error:.3}).\n\
             The standard deviation is {sd:.3} turns."
        ),
    });
    lines.extend(lengths_in_words(report));
    let stalemates = report.unfinished() - report.cut_off();
    for (games, fate) in [(stalemates, "could never end"), (report.cut_off(), "met --max-rolls")] {
        if games > 0 {
            lines.push(format!("{} ({:.2}%) {fate}.", count(games, "game"), 100.0 * share(games)));
        }
    }
    if players > 1 && report.mean_turns().is_some() {
        lines.push(format!("\n{:>4}{:>16}{:>9}{:>16}", "Seat", "Wins", "Share", "Standard error"));
        lines.extend(report.wins().iter().zip(1..).map(|(&wins, seat)| {
            let error = (share(wins) * (1.0 - share(wins)) / report.games() as f64).sqrt();
            let (percent, error) = (100.0 * share(wins), 100.0 * error);
            format!("{seat:>4}{:>16}{percent:>8.2}%{error:>15.2}%", HumanCount(wins).to_string())
        }));
    }
    lines
}

/// How soon most games are over, if there are enough games to tell.
fn lengths_in_words(report: &SimulationReport) -> impl Iterator<Item = String> {
    let shares = [(50, 2), (90, 10), (99, 100)].into_iter();
    shares.filter(|&(_, fewest)| report.games() >= fewest).filter_map(|(percent, _)| {
        let share = f64::from(percent) / 100.0;
        let turns = count(report.turns_quantile(share)?, "turn");
        Some(match report.wins().len() {
            1 => format!("{percent}% of games end within {turns}."),
            _ => {
                let rounds = count(report.rounds_quantile(share)?, "round");
                format!("{percent}% of games end within {turns}, or {rounds}.")
            }
        })
    })
}

fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}
