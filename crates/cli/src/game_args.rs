//! `GAME` and the flags that override its keys.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;
use ladders_files::{GameFile, Preset, Reader, Reading};

use crate::failure::Usage;
use crate::output;

/// One game, with its overrides.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GameArgs {
    /// A preset's name, a game file, or - for standard input [default: classic]
    #[arg(value_name = "GAME")]
    pub game: Option<PathBuf>,

    #[command(flatten)]
    pub overrides: Overrides,
}

impl GameArgs {
    /// `GAME`, or its default.
    pub fn source(&self) -> &Path {
        self.game.as_deref().unwrap_or(Path::new("classic"))
    }

    /// Reads the game, and prints the reader's warnings.
    pub fn load(&self) -> Result<GameFile> {
        load(self.source(), &self.overrides.reader()?)
    }
}

const HEADING: &str = "Game (each flag overrides the key of its name)";

/// A flag for each key of the game file. The reader knows what their values mean.
#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Overrides {
    /// The game's name
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    name: Option<String>,

    /// The number of cells, which is also the goal
    #[arg(long, value_name = "CELLS", help_heading = HEADING)]
    size: Option<String>,

    /// The cell where pawns begin; 0 is off the board
    #[arg(long, value_name = "CELL", help_heading = HEADING)]
    start: Option<String>,

    /// A jump that ends where another starts
    #[arg(long, value_name = "RULE", value_parser = choices("chains"))]
    #[arg(ignore_case = true, help_heading = HEADING)]
    chains: Option<String>,

    /// The cells in a row of a drawing
    #[arg(long, value_name = "N", help_heading = HEADING)]
    columns: Option<String>,

    /// The dice, such as 2d6 or d20; drops the game's weights
    #[arg(long, value_name = "NdS", help_heading = HEADING)]
    dice: Option<String>,

    /// Dice show only their even faces
    #[arg(long, value_name = "BOOL", value_parser = choices("crooked"), help_heading = HEADING)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    crooked: Option<String>,

    /// A weight for each face from 1, such as 1,1,1,1,1,2.5; or none
    #[arg(long, value_name = "LIST", help_heading = HEADING)]
    weights: Option<String>,

    /// A roll that would pass the goal
    #[arg(long, value_name = "RULE", value_parser = choices("overshoot"))]
    #[arg(ignore_case = true, help_heading = HEADING)]
    overshoot: Option<String>,

    /// What earns another roll: never, doubles, or totals such as 6 or 1,5,6
    #[arg(long, value_name = "ROLLS", help_heading = HEADING)]
    extra_roll: Option<String>,

    /// The extra-roll streak whose last roll is void: 2 or more, or none
    #[arg(long, value_name = "N", help_heading = HEADING)]
    streak_limit: Option<String>,

    /// What a void roll costs
    #[arg(long, value_name = "RULE", value_parser = choices("streak_penalty"))]
    #[arg(ignore_case = true, help_heading = HEADING)]
    streak_penalty: Option<String>,

    /// The totals that let a pawn leave the start, such as 1,6; or any
    #[arg(long, value_name = "LIST", help_heading = HEADING)]
    entry: Option<String>,

    /// The cells that cost the next turn, such as 13,39; or none
    #[arg(long, value_name = "LIST", help_heading = HEADING)]
    skip_cells: Option<String>,

    /// The cells that grant another roll, such as 7,33; or none
    #[arg(long, value_name = "LIST", help_heading = HEADING)]
    again_cells: Option<String>,

    /// Landing on a rival
    #[arg(long, value_name = "RULE", value_parser = choices("collision"))]
    #[arg(ignore_case = true, help_heading = HEADING)]
    collision: Option<String>,

    /// When the game ends
    #[arg(long, value_name = "RULE", value_parser = choices("finish"))]
    #[arg(ignore_case = true, help_heading = HEADING)]
    finish: Option<String>,
}

fn choices(key: &str) -> PossibleValuesParser {
    PossibleValuesParser::new(Reader::choices(key))
}

impl Overrides {
    /// The flags that were given, without their dashes, and their values.
    pub fn given(&self) -> Vec<(&'static str, &str)> {
        let flags = [
            ("name", &self.name),
            ("size", &self.size),
            ("start", &self.start),
            ("chains", &self.chains),
            ("columns", &self.columns),
            ("dice", &self.dice),
            ("crooked", &self.crooked),
            ("weights", &self.weights),
            ("overshoot", &self.overshoot),
            ("extra-roll", &self.extra_roll),
            ("streak-limit", &self.streak_limit),
            ("streak-penalty", &self.streak_penalty),
            ("entry", &self.entry),
            ("skip-cells", &self.skip_cells),
            ("again-cells", &self.again_cells),
            ("collision", &self.collision),
            ("finish", &self.finish),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some((flag, value.as_deref()?))).collect()
    }

    /// A reader that applies the flags.
    pub fn reader(&self) -> Result<Reader> {
        let mut given = self.given().into_iter();
        given.try_fold(Reader::new(), |reader, (flag, value)| with_flag(reader, flag, value))
    }
}

/// Adds the override `--flag value`. A value of the wrong form is bad usage.
pub fn with_flag(reader: Reader, flag: &str, value: &str) -> Result<Reader> {
    reader.with_override(flag, value).map_err(|error| Usage(format!("--{flag}: {error}")).into())
}

/// Reads a preset, a file or `-`, and prints the reader's warnings.
pub fn load(source: &Path, reader: &Reader) -> Result<GameFile> {
    let reading = read(source, reader)?;
    reading.warnings().iter().for_each(output::warn);
    Ok(reading.into_game())
}

/// Reads a preset, a file or `-`. A preset's name wins over a file of that name.
pub fn read(source: &Path, reader: &Reader) -> Result<Reading> {
    let name = source.to_string_lossy();
    if name == "-" {
        if io::stdin().is_terminal() {
            output::note("Type or paste the game, then end the input (Ctrl-D).");
        }
        let bytes = read_bounded(io::stdin()).context("cannot read standard input")?;
        return reader.read(bytes).context("standard input");
    }
    let Err(no_preset) = Preset::named(&name) else {
        return reader.read_preset(&name).map_err(Into::into);
    };
    let could_be_preset = !name.contains(['.', '/', '\\']);
    match File::open(source).and_then(read_bounded) {
        Ok(bytes) => reader.read(bytes).context(name.into_owned()),
        Err(error) if error.kind() == io::ErrorKind::NotFound && could_be_preset => {
            let help = no_preset.faults()[0].help().unwrap_or_default();
            bail!("{name:?} is neither a file nor a preset; {help}")
        }
        Err(error) => Err(error).context(format!("cannot read {name}")),
    }
}

/// Stops one byte past the limit, which is enough for the reader to refuse an endless input.
fn read_bounded(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(Reader::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
