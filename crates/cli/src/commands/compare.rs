use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use ladders_analysis::internal::{Report, Request};
use ladders_files::{GameFile, Reader};
use serde::Serialize;

use super::analyze::WorkArgs;
use crate::failure::Usage;
use crate::figures::{Columns, counted, or_dash, percent, rounded};
use crate::game_args::{self, Overrides};
use crate::strategy::StrategyArgs;
use crate::{output, progress};

const MAX_VARIANTS: usize = 100;

const EXAMPLES: &str = "\
Examples:
  ladders compare classic classic-48 board.toml
  ladders compare --vary overshoot                      Every value of a rule
  ladders compare --vary dice=d4,d6,d8 --vary overshoot Every combination
  ladders compare --vary extra-roll=never/6/1,6         Slashes, where a value has commas";

/// Set the exact figures of several games, or of one game's variants, side by side
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Presets' names, game files, or - for standard input [default: classic, with --vary]
    #[arg(value_name = "GAME", required_unless_present = "vary")]
    games: Vec<PathBuf>,

    /// Try each value of a game flag: all that it has, or those that you list
    #[arg(long, value_name = "FLAG[=VALUES]", value_parser = Sweep::parse)]
    vary: Vec<Sweep>,

    /// The number of players
    #[arg(long, value_name = "N", default_value_t = Request::default().players)]
    players: usize,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    strategy: StrategyArgs,

    /// Print each variant's game and analysis as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Debug)]
struct Sweep {
    flag: String,
    values: Vec<String>,
}

impl Sweep {
    fn parse(text: &str) -> Result<Self, String> {
        let (flag, listed) = text.split_once('=').map_or((text, None), |(f, v)| (f, Some(v)));
        let flag = flag.trim_start_matches('-').replace('_', "-");
        let values: Vec<&str> = match listed {
            Some(listed) => listed.split(if listed.contains('/') { '/' } else { ',' }).collect(),
            None => ladders_files::internal::choices(&flag),
        };
        if values.is_empty() {
            return Err("name a flag with a few choices, such as overshoot or collision, \
                        or list the values, as in dice=d6,2d6"
                .to_owned());
        }
        Ok(Self { flag, values: values.into_iter().map(|value| value.trim().to_owned()).collect() })
    }
}

#[derive(Serialize)]
struct Document {
    variants: Vec<Compared>,
}

#[derive(Serialize)]
struct Compared {
    label: String,
    game: GameFile,
    #[serde(flatten)]
    report: Report,
}

pub fn run(args: Args) -> Result<()> {
    let (players, limits, strategy) = (args.players, args.work.limits(), args.strategy.get());
    let request = Request { players, limits, strategy, ..Request::default() };
    let analyse = |(label, game): (String, GameFile)| {
        let report = progress::watching(|| Report::new(game.variant(), &request));
        let report = report.with_context(|| label.clone())?;
        Ok(Compared { label, game, report })
    };
    let variants: Vec<_> = variants(&args)?.into_iter().map(analyse).collect::<Result<_>>()?;
    if args.json {
        return Ok(output::json(&Document { variants })?);
    }
    Ok(output::print(in_words(&variants, args.players))?)
}

/// Each game under each combination of the varied flags, with a label.
fn variants(args: &Args) -> Result<Vec<(String, GameFile)>> {
    let sources = if args.games.is_empty() { &[PathBuf::from("classic")][..] } else { &args.games };
    let count =
        args.vary.iter().fold(sources.len(), |n, sweep| n.saturating_mul(sweep.values.len()));
    if count > MAX_VARIANTS {
        bail!(Usage(format!("{count} variants are over the limit of {MAX_VARIANTS}")));
    }
    let mut flags: Vec<&str> = args.overrides.given().into_iter().map(|(flag, _)| flag).collect();
    let mut combinations = vec![(Vec::new(), Reader::new())];
    for Sweep { flag, values } in &args.vary {
        if flags.contains(&flag.as_str()) {
            bail!(Usage(format!("--vary {flag}: that flag is already set or varied")));
        }
        flags.push(flag);
        for (words, reader) in std::mem::take(&mut combinations) {
            for value in values {
                let words = [&words[..], &[format!("{flag} {value}")]].concat();
                combinations.push((words, game_args::with_flag(reader.clone(), flag, value)?));
            }
        }
    }

    let mut variants = Vec::new();
    for source in sources {
        // A pipe can be read only once, so the variants are made from the canonical game.
        let game = serde_json::to_vec(&game_args::load(source, &args.overrides.reader()?)?)?;
        let name =
            (sources.len() > 1 || args.vary.is_empty()).then(|| source.display().to_string());
        for (words, reader) in &combinations {
            let label = [name.as_slice(), words].concat().join(", ");
            let reading =
                reader.read(&game).map_err(|error| anyhow::anyhow!("{label}: {error}"))?;
            variants.push((label, reading.into_game()));
        }
    }
    Ok(variants)
}

fn in_words(variants: &[Compared], players: usize) -> String {
    let label = |variant: &Compared| output::printable(&variant.label).replace('\n', " ");
    let turns = |turns: Option<usize>| or_dash(turns, |turns| turns.to_string());
    let mean = |mean: Option<f64>| or_dash(mean, |mean| rounded(mean, 2));
    let chance = |chance: Option<f64>| or_dash(chance, |chance| percent(chance, 2));
    let alone = variants.iter().map(|variant| {
        let solo = &variant.report.solo;
        let spread = solo.turns.spread.as_ref();
        [
            label(variant),
            chance(solo.finish_chance),
            mean(solo.turns.mean),
            mean(solo.turns.sd),
            turns(solo.turns.min),
            turns(spread.and_then(|spread| spread.median)),
            turns(spread.and_then(|spread| *spread.quantiles.get("0.9")?)),
        ]
    });
    let together = variants.iter().filter_map(|variant| {
        let table = variant.report.table.as_ref()?;
        let win = table.win.as_deref().unwrap_or_default();
        let error = table.sample.as_ref().map(|sample| sample.win_standard_error[0]);
        Some([
            label(variant),
            mean(table.turns.mean),
            chance(win.first().copied()),
            chance(win.last().copied()),
            chance(table.nobody_wins),
            error.map(|error| format!("simulated, ± {}", percent(error, 2))).unwrap_or_default(),
        ])
    });
    let headings = ["One pawn's turns", "Finishes", "Mean", "SD", "Fewest", "Median", "9 in 10"];
    let mut text = Columns::new(headings, alone).with_text_column(0).to_string();
    if players > 1 {
        let title = counted(players, "player");
        let headings = [&title, "Mean turns", "First seat", "Last seat", "Nobody", ""];
        text += &format!("\n{}", Columns::new(headings, together).with_text_column(0));
    }
    let note = |variant| move |note| format!("  {}: {note}\n", label(variant));
    let notes: String = variants.iter().flat_map(|v| v.report.notes.iter().map(note(v))).collect();
    if notes.is_empty() { text } else { format!("{text}\n{notes}") }
}
