//! `GAME` and the flags that override its keys.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Arg, ArgGroup, ArgMatches, Command, FromArgMatches};
use ladders_files::internal::{Flag, KEYS, KeySpec, Takes};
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

/// A flag for each key of the game file that has one. The reader knows what their values mean.
#[derive(Debug, Default, PartialEq)]
pub struct Overrides(Vec<(String, String)>);

/// Each flag's name, without its leading dashes, and its key.
fn flags() -> impl Iterator<Item = (String, &'static KeySpec, Flag)> {
    KEYS.all().filter_map(|key| Some((key.name.replace('_', "-"), key, key.flag?)))
}

impl clap::Args for Overrides {
    fn augment_args(command: Command) -> Command {
        let args = flags().map(|(long, key, flag)| {
            let arg = Arg::new(key.name).long(long).value_name(flag.value_name).help(flag.help);
            let arg = arg.help_heading(HEADING).group("Overrides");
            match key.takes {
                Takes::Word { .. } => arg.value_parser(key.takes.words()).ignore_case(true),
                Takes::Switch => arg
                    .value_parser(key.takes.words())
                    .hide_possible_values(true)
                    .num_args(0..=1)
                    .require_equals(true)
                    .default_missing_value("true"),
                _ => arg,
            }
        });
        command.group(ArgGroup::new("Overrides").multiple(true)).args(args)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Overrides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |key: &KeySpec| matches.get_one::<String>(key.name).cloned();
        Ok(Self(flags().filter_map(|(long, key, _)| Some((long, value(key)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}

impl Overrides {
    /// The flags that were given, without their dashes, and their values.
    pub fn given(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(flag, value)| (&**flag, &**value)).collect()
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
