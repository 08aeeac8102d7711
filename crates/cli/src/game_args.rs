//! `GAME` and the flags that override its keys.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, FromArgMatches};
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

const JUMP_FLAGS: [(&str, &str); 3] = [
    ("jump-from", "The key or column that holds a jump's start"),
    ("jump-to", "One that holds its end; may be given several times"),
    ("jump-by", "One that holds its signed length; may be given several times"),
];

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
        let jump_args = JUMP_FLAGS.map(|(long, help)| {
            let arg = Arg::new(long).long(long).value_name("KEY").help(help);
            let arg = arg.help_heading("Where a file has its jumps").group("Overrides");
            match long {
                "jump-from" => arg.requires("ends"),
                _ => arg.requires("jump-from").group("ends").action(ArgAction::Append),
            }
        });
        let groups = ["Overrides", "ends"].map(|name| ArgGroup::new(name).multiple(true));
        command.groups(groups).args(args).args(jump_args)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Overrides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let jump_flags = JUMP_FLAGS.map(|(long, _)| (long.to_owned(), long));
        let given = flags().map(|(long, key, _)| (long, key.name)).chain(jump_flags).flat_map(
            |(long, id)| {
                matches
                    .get_many::<String>(id)
                    .into_iter()
                    .flatten()
                    .map(move |value| (long.clone(), value.clone()))
            },
        );
        Ok(Self(given.collect()))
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
    Ok(match flag {
        "jump-from" => reader.with_jump_from(value),
        "jump-to" => reader.with_jump_to(value),
        "jump-by" => reader.with_jump_by(value),
        _ => reader
            .with_override(flag, value)
            .map_err(|error| Usage(format!("--{flag}: {error}")))?,
    })
}

/// Reads a preset, a file or `-`, and prints the reader's warnings.
pub fn load(source: &Path, reader: &Reader) -> Result<GameFile> {
    let reading = read(source, reader)?;
    reading.warnings().iter().for_each(output::warn);
    Ok(reading.into_game())
}

/// Reads one game from several presets or files, and prints the reader's warnings.
pub fn load_joined<'a>(
    sources: impl Iterator<Item = &'a Path>,
    reader: &Reader,
) -> Result<GameFile> {
    let reading = reader.read_joined(sources.map(contents).collect::<Result<Vec<_>>>()?)?;
    reading.warnings().iter().for_each(output::warn);
    Ok(reading.into_game())
}

/// Reads a preset, a file or `-`. A preset's name wins over a file of that name.
pub fn read(source: &Path, reader: &Reader) -> Result<Reading> {
    open(source)?(reader)
}

/// The same for several readers in turn, since a pipe gives its bytes only once.
pub fn open(source: &Path) -> Result<impl Fn(&Reader) -> Result<Reading> + use<>> {
    let is_preset = Preset::named(&source.to_string_lossy()).is_ok();
    let (name, bytes) = contents(source)?;
    Ok(move |reader: &Reader| -> Result<Reading> {
        match is_preset {
            true => Ok(reader.read_preset(&name)?),
            false => reader.read(&bytes).context(name.clone()),
        }
    })
}

/// A source's name in messages, and its bytes.
fn contents(source: &Path) -> Result<(String, Vec<u8>)> {
    let name = source.to_string_lossy().into_owned();
    if name == "-" {
        if io::stdin().is_terminal() {
            output::note("Type or paste the game, then end the input (Ctrl-D).");
        }
        let bytes = read_bounded(io::stdin()).context("cannot read standard input")?;
        return Ok(("standard input".to_owned(), bytes));
    }
    let no_preset = match Preset::named(&name) {
        Ok(preset) => return Ok((name, preset.game().to_toml().into())),
        Err(error) => error,
    };
    let could_be_preset = !name.contains(['.', '/', '\\']);
    match File::open(source).and_then(read_bounded) {
        Ok(bytes) => Ok((name, bytes)),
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
