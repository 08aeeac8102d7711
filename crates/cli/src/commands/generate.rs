use anyhow::{Context, Result, anyhow};
use clap::{ValueEnum, value_parser};
use indicatif::HumanCount;
use ladders_files::internal::without_jumps;
use ladders_files::{GameFile, Preset};
use ladders_generate::{Difficulty, Figures, GenerateError, Generator};
use serde::Serialize;

use super::convert::Format;
use crate::failure::Usage;
use crate::game_args::{self, GameArgs};
use crate::save::SaveArgs;
use crate::strategy::StrategyArgs;
use crate::{output, progress, seed};

const EXAMPLES: &str = "\
Examples:
  ladders generate --snakes 10 --ladders 9 --turns 30 -o mine.toml
  ladders generate --size 36 --difficulty easy --name \"First steps\"
  ladders generate classic --keep 28,87         New jumps around these two
  ladders generate --players 4 --within 25      90% of games end within 25 rounds
  ladders generate | ladders render - -o board.svg";

const TARGET: &str = "Target";

/// Generate a board to a target length, with the size, dice and rules of GAME
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of snakes, with any that are kept [default: one for every 12 cells]
    #[arg(long, value_name = "N")]
    snakes: Option<u32>,

    /// The number of ladders, with any that are kept [default: one for every 12 cells]
    #[arg(long, value_name = "N")]
    ladders: Option<u32>,

    /// Leave these cells as they are, with any jump that starts there, such as 4,28; cells with
    /// a label or a house rule are always kept
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    keep: Vec<u32>,

    /// Drop the rules on looks, and take any valid board
    #[arg(long)]
    any_shape: bool,

    /// Seed the search, to get the same board again [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give up after scoring this many boards [default: 200000 for an ordinary target]
    #[arg(long, value_name = "BOARDS")]
    budget: Option<u64>,

    /// The number of threads, which does not change the board [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Print the game and its figures as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    strategy: StrategyArgs,

    #[command(flatten)]
    save: SaveArgs,

    /// The mean turns of one pawn alone
    #[arg(long, value_name = "T", help_heading = TARGET)]
    turns: Option<f64>,

    /// The mean in words, from that of the board without jumps [default: medium, if nothing is asked]
    #[arg(long, value_name = "LEVEL", conflicts_with = "turns", ignore_case = true, help_heading = TARGET)]
    difficulty: Option<Level>,

    /// By how many turns the mean may miss
    #[arg(long, value_name = "D", default_value_t = 0.05, help_heading = TARGET)]
    tolerance: f64,

    /// The largest standard deviation of one pawn's turns
    #[arg(long, value_name = "TURNS", help_heading = TARGET)]
    max_sd: Option<f64>,

    /// Most games have a winner within this many rounds
    #[arg(long, value_name = "ROUNDS", help_heading = TARGET)]
    within: Option<u32>,

    /// The share of games that --within is about
    #[arg(long, value_name = "SHARE", default_value_t = 0.9, requires = "within", help_heading = TARGET)]
    share: f64,

    /// The most that the first seat's chance may exceed an equal share, such as 0.01
    #[arg(long, value_name = "CHANCE", help_heading = TARGET)]
    max_edge: Option<f64>,

    /// The players in the games that --within and --max-edge are about
    #[arg(long, value_name = "N", default_value_t = 2, help_heading = TARGET)]
    players: usize,

    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Level {
    Easy,
    Medium,
    Hard,
}

#[derive(Serialize)]
struct Document<'a> {
    game: &'a GameFile,
    seed: String,
    boards_scored: u64,
    turns: Turns,
    table: Option<Table>,
}

#[derive(Serialize)]
struct Turns {
    mean: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sd: Option<f64>,
}

#[derive(Serialize)]
struct Table {
    players: usize,
    share_within: Option<f64>,
    first_seat_edge: Option<f64>,
}

pub fn run(args: Args) -> Result<()> {
    args.save.check()?;
    let blank = args.load()?;
    if let Some(threads) = args.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().with_context(|| format!("cannot run on {threads} threads"))?;
    }
    let seed = args.seed.unwrap_or_else(seed::fresh);
    let generator = args.generator(&blank).with_seed(seed);
    let generated = progress::counting(generator.budget(), "boards at most", |bar| {
        generator.run_with_progress(|boards| bar.set_position(boards))
    });
    let generated = generated.map_err(|error| args.with_help(error))?;

    let game = args.unnamed_if_a_preset(blank)?.with_variant(generated.variant().clone());
    let (figures, boards_scored) = (generated.figures(), generated.boards_scored());
    if !args.json || args.save.path().is_some() {
        args.save.write(Format::of(args.save.path()).write(&game))?;
    }
    if args.json {
        let turns = Turns { mean: figures.mean_turns(), sd: figures.sd_turns() };
        let (seed, table) = (seed.to_string(), args.table(figures));
        return Ok(output::json(&Document { game: &game, seed, boards_scored, turns, table })?);
    }
    let decimals = (1.0 - args.tolerance.log10()).clamp(2.0, 12.0) as usize;
    output::note(format_args!(
        "Found {figures:.decimals$}. The seed is {seed}; boards scored: {}.",
        HumanCount(boards_scored)
    ));
    Ok(())
}

impl Args {
    /// The game, with its jumps only if some may be kept: the others need not fit the new board.
    fn load(&self) -> Result<GameFile> {
        let reader = self.game.overrides.reader()?;
        let read = game_args::open(self.game.source())?;
        let mut reading = read(&without_jumps(reader.clone()))?;
        let blank = reading.game();
        if !self.keep.is_empty() {
            reading = read(&reader)?;
        } else if blank.labels().len() > 0 || !blank.variant().rules().written_rules().is_empty() {
            match read(&reader) {
                Ok(whole) => reading = whole,
                Err(_) => output::warn("the game's jumps do not fit this board, so none is kept"),
            }
        }
        reading.warnings().iter().for_each(output::warn);
        Ok(reading.into_game())
    }

    fn generator(&self, blank: &GameFile) -> Generator {
        fn set<T>(
            on: Generator,
            value: Option<T>,
            with: impl Fn(Generator, T) -> Generator,
        ) -> Generator {
            value.into_iter().fold(on, with)
        }
        let difficulty = self.difficulty.map(|level| match level {
            Level::Easy => Difficulty::Easy,
            Level::Medium => Difficulty::Medium,
            Level::Hard => Difficulty::Hard,
        });
        let labelled = blank.labels().map(|(cell, _)| cell);
        let mut generator = Generator::new(blank.variant())
            .with_kept_cells(labelled.chain(self.keep.iter().copied()))
            .with_strategy(self.strategy.get())
            .with_any_shape(self.any_shape)
            .with_tolerance(self.tolerance)
            .with_players(self.players);
        generator = set(generator, self.snakes, Generator::with_snakes);
        generator = set(generator, self.ladders, Generator::with_ladders);
        generator = generator.with_columns(blank.columns());
        generator = set(generator, self.budget, Generator::with_budget);
        generator = set(generator, self.turns, Generator::with_turns);
        generator = set(generator, difficulty, Generator::with_difficulty);
        generator = set(generator, self.max_sd, Generator::with_max_sd);
        generator = set(generator, self.max_edge, Generator::with_max_edge);
        set(generator, self.within, |on, rounds| on.with_share_within(self.share, rounds))
    }

    /// With other jumps, the classic board is no longer "Classic".
    fn unnamed_if_a_preset(&self, blank: GameFile) -> Result<GameFile> {
        let is_preset = Preset::named(&self.game.source().to_string_lossy()).is_ok();
        if !is_preset || self.game.overrides.given().iter().any(|&(flag, _)| flag == "name") {
            return Ok(blank);
        }
        Ok(blank.with_name("")?)
    }

    fn table(&self, figures: Figures) -> Option<Table> {
        (self.within.is_some() || self.max_edge.is_some()).then(|| Table {
            players: self.players,
            share_within: figures.share_within(),
            first_seat_edge: figures.first_seat_edge(),
        })
    }

    fn with_help(&self, error: GenerateError) -> anyhow::Error {
        let any_shape = if self.any_shape { "" } else { ", or add --any-shape" };
        match error {
            GenerateError::Setting { .. } => Usage(error.to_string()).into(),
            GenerateError::NoRoom { .. } => {
                anyhow!("{error}\n  help: ask for fewer --snakes and --ladders{any_shape}")
            }
            GenerateError::Missed { .. } => anyhow!(
                "{error}\n  help: change --snakes and --ladders, ease the target, \
                 raise --budget{any_shape}"
            ),
            GenerateError::TooSlow { .. } => {
                anyhow!(
                    "{error}\n  help: raise --tolerance, or give a --budget to try all the same"
                )
            }
            _ => error.into(),
        }
    }
}
