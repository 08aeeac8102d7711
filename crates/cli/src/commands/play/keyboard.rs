//! Play by lines of input.

use std::io::{self, BufRead, IsTerminal, Read};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ladders_dice::Roll;
use ladders_engine::GameError;

use super::screen::Screen;
use super::session::Session;

const HELP: &str = "Enter rolls; 4 or 2+3 plays what real dice show; u takes back the last roll \
                    of a person; a plays on to the end; q quits.";
const LONGEST_LINE: u64 = 1024;

/// People can follow a few bots' rolls one by one. The rest of a long run is played at once.
const WATCHED_ROLLS: usize = 8;
const PAUSE: Duration = Duration::from_millis(450);

enum Key {
    Roll(Option<Roll>),
    Undo,
    Auto,
    Help,
    Quit,
}

impl Key {
    fn parse(line: &str) -> Result<Self, String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        Ok(match line.to_lowercase().as_str() {
            "" | "r" | "roll" => Self::Roll(None),
            "u" | "undo" => Self::Undo,
            "a" | "auto" => Self::Auto,
            "?" | "h" | "help" => Self::Help,
            "q" | "quit" | "exit" => Self::Quit,
            _ if line.starts_with(|c: char| c.is_ascii_digit()) => {
                let faces = line.split(['+', ',', ' ']).filter(|face| !face.is_empty());
                let roll = Vec::from_iter(faces).join("+").parse::<Roll>();
                Self::Roll(Some(roll.map_err(|error| error.to_string())?))
            }
            _ => return Err(format!("{line:?} is not a roll or a command")),
        })
    }
}

/// Plays until the game stops or the players do.
pub fn play(session: &mut Session, screen: &mut Screen) -> Result<()> {
    // A game that is resumed after its end waits, so that its last roll can be undone.
    let mut waits_at_the_end = !session.goes_on() && !session.game.history().is_empty();
    loop {
        play_bots(session, screen)?;
        if !session.goes_on() && !waits_at_the_end {
            break;
        }
        screen.ask(session)?;
        let Some(line) = read_line()? else {
            screen.end_prompt()?;
            break;
        };
        match Key::parse(&line) {
            Ok(Key::Quit) => break,
            Ok(Key::Roll(None) | Key::Auto) if !session.goes_on() => break,
            Ok(Key::Roll(roll)) => match session.roll(roll) {
                Ok(()) => waits_at_the_end = false,
                Err(error) => screen.warn(explain(&error)),
            },
            Ok(Key::Undo) => match session.undo() {
                Ok(turn) => screen.say(format!("Undone: {turn}")),
                Err(error) => screen.warn(explain(&error)),
            },
            Ok(Key::Auto) => {
                session.play_out()?;
                break;
            }
            Ok(Key::Help) => screen.say(HELP.to_owned()),
            Err(message) => screen.warn(message),
        }
    }
    screen.finish(session)
}

/// Rolls until a person is next, and saves.
fn play_bots(session: &mut Session, screen: &mut Screen) -> Result<()> {
    for _ in 0..WATCHED_ROLLS {
        if screen.redraws() && session.is_bots_turn() && session.goes_on() {
            session.save()?;
            screen.watch(session)?;
            thread::sleep(PAUSE);
            session.roll(None)?;
        }
    }
    session.roll_while(Session::is_bots_turn)
}

fn explain(error: &GameError) -> String {
    match error {
        GameError::ImpossibleRoll { roll, dice } if roll.faces().len() < dice.count() as usize => {
            format!("{error}: type all {} faces, with + between them", dice.count())
        }
        _ => error.to_string(),
    }
}

/// Whether there is a terminal, or at least one byte to read, as there is not in `/dev/null`.
pub fn has_input() -> bool {
    io::stdin().is_terminal() || io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty())
}

fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let mut input = io::stdin().lock().take(LONGEST_LINE + 1);
    let length = input.read_until(b'\n', &mut line).context("cannot read standard input")?;
    if length as u64 > LONGEST_LINE {
        bail!("a line of input is over the limit of {LONGEST_LINE} bytes");
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}
