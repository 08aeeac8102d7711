mod bots;
mod chances;
mod frame;
mod keyboard;
mod question;
mod saving;
mod screen;
mod script;
mod session;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use ladders_analysis::{Limits, check};
use ladders_engine::Game;
use ladders_engine::internal::check_new_name;
use ladders_files::Record;
use ladders_rules::{MAX_PLAYERS, Variant};

use self::bots::Bots;
use self::saving::Saving;
use self::screen::Screen;
use self::session::Session;
use super::replay;
use crate::failure::Usage;
use crate::figures::counted;
use crate::game_args::{self, GameArgs};
use crate::strategy::StrategyArgs;
use crate::{game_report, output, progress};

const EXAMPLES: &str = "\
At the keyboard: Enter rolls; 4 or 2+3 plays what real dice show; u undoes; a plays on to the end;
q or the end of input quits. With no input at all (< /dev/null) a new game plays itself.
At a question: the number of an option answers; h gives a hint; Enter turns a quiz card over.

Examples:
  ladders play                                   The classic board, for alice and bob
  ladders play --players mia,robo --bots robo    Against the computer
  ladders play board.toml --save game.jsonl      Your own board, saved as you go
  ladders play --resume game.jsonl               Go on with it
  ladders play --auto --seed 7 --dice 2d6 --overshoot bounce
  ladders play --rolls 4,6,2 --json
  ladders play shields --from 12,40 --rolls 4,2 --answers 1";

/// Play a game: at the keyboard, from a list of rolls, or by itself
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The players' names in seat order, or their number
    #[arg(long, value_name = "NAMES", default_value = "alice,bob", conflicts_with = "resume")]
    players: String,

    /// The players for whom the computer rolls
    #[arg(long, alias = "bot", value_name = "NAMES", value_delimiter = ',')]
    #[arg(conflicts_with = "rolls")]
    bots: Vec<String>,

    /// Play these rolls and stop, such as 3,5,1 or, with two dice, 1+2,4+4
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "auto")]
    rolls: Option<String>,

    /// With --rolls, the options that answer questions, from 1 and in the order needed, such as 2,1
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, requires = "rolls")]
    answers: Option<String>,

    /// Begin on these cells: one for each player, or one for all
    #[arg(long, value_name = "CELLS", value_delimiter = ',', conflicts_with = "resume")]
    from: Vec<u32>,

    #[command(flatten)]
    strategy: StrategyArgs,

    /// Roll for everyone until the game ends
    #[arg(long)]
    auto: bool,

    /// Seed the dice, to play the same game again [default: a new one, which is printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Stop a game that is still going after this many more rolls
    #[arg(long, value_name = "N", default_value_t = 1_000_000, conflicts_with = "rolls")]
    max_rolls: usize,

    /// Keep a record of the game in FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Replace the file of --save if it exists
    #[arg(short, long, requires = "save")]
    force: bool,

    /// Go on with the game in the record FILE, and append to it unless --save names another
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    resume: Option<PathBuf>,

    /// Print the events, positions, winner and ranking as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: GameArgs,
}

pub fn run(args: Args) -> Result<()> {
    let mut saving = Saving::new(args.save.clone(), args.force)?;
    let (record, game, mut warnings) = set_up(&args, &mut saving)?;
    let seed = args.seed.unwrap_or_else(crate::seed::fresh);
    let bots = Bots::new(&game, &args.bots, args.strategy.get(), seed)?;
    let checked = progress::watching(|| check(game.variant(), Limits::default()));
    warnings.extend(checked.iter().flatten().map(ToString::to_string));
    // They come first, as an assumed size may be why nobody can finish.
    warnings.iter().for_each(output::warn);
    // From other cells there may be a way that the start does not have.
    if game.first_state().positions().iter().all(|&cell| cell == game.variant().board().start()) {
        checked?;
    }

    let game = game.with_dice(record.seeded_dice(seed));
    let mut session = Session::new(record, game, bots, saving, args.max_rolls);
    if let Some(rolls) = &args.rolls {
        script::play(&mut session.game, rolls, args.answers.as_deref().unwrap_or_default())?;
        session.save()?;
        return Ok(game_report::print(session.file(), &session.game, args.json)?);
    }

    let is_typed = !args.auto && (args.resume.is_some() || keyboard::has_input());
    // A game that plays itself replaces an old record only with all its rolls.
    if is_typed || !session.would_replace() {
        session.save()?;
    }
    let seed_note = args.seed.is_none().then(|| format!("The seed is {seed}."));
    seed_note.iter().for_each(output::note);
    if is_typed {
        let mut screen = Screen::new(&session, args.json, warnings, seed_note)?;
        keyboard::play(&mut session, &mut screen)?;
        if screen.is_on_stdout() {
            return Ok(());
        }
    } else {
        if !args.auto {
            output::note("There is no input, so the game plays itself.");
        }
        session.play_out()?;
        session.warnings().for_each(output::warn);
    }
    Ok(game_report::print(session.file(), &session.game, args.json)?)
}

/// The record so far, its game, and the warnings about their source.
fn set_up(args: &Args, saving: &mut Saving) -> Result<(Record, Game, Vec<String>)> {
    let GameArgs { overrides, .. } = &args.setup;
    if let Some(source) = &args.resume {
        if let Some((flag, _)) = overrides.given().first() {
            bail!(Usage(format!("--{flag} cannot change the game that --resume goes on with")));
        }
        let record = saving.resume(source)?;
        let (game, warning) = replay::verify(&record, source)?;
        return Ok((record, game, Vec::from_iter(warning)));
    }
    let reading = game_args::read(args.setup.source(), &overrides.reader()?)?;
    let game = set_out(reading.game().variant(), &player_names(&args.players)?, &args.from)?;
    for (seat, name) in game.players().enumerate() {
        check_new_name(name, game.players().take(seat))?;
    }
    let warnings = reading.warnings().iter().map(ToString::to_string).collect();
    Ok((Record::of(&game)?.with_looks_of(reading.game()), game, warnings))
}

fn player_names(list: &str) -> Result<Vec<String>> {
    let list = list.trim();
    if list.is_empty() || !list.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(list.split(',').map(str::to_owned).collect());
    }
    match list.parse() {
        Ok(count @ 0..=MAX_PLAYERS) => Ok((1..=count).map(|seat| format!("p{seat}")).collect()),
        _ => bail!("{list} players are over the limit of {MAX_PLAYERS}"),
    }
}

fn set_out(variant: &Variant, names: &[String], cells: &[u32]) -> Result<Game> {
    let game = Game::new(variant.clone(), names)?;
    if cells.is_empty() {
        return Ok(game);
    }
    if ![1, names.len()].contains(&cells.len()) {
        let (cells, players) = (counted(cells.len(), "cell"), counted(names.len(), "player"));
        bail!(Usage(format!(
            "--from has {cells} for {players}: give one for each, or one for all"
        )));
    }
    let positions = names.iter().zip(cells.iter().copied().cycle());
    Game::from_positions(variant.clone(), positions).context("--from")
}
