//! Play by lines of input.

use std::io::{self, BufRead, IsTerminal, Read};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ladders_engine::{GameError, Input};
use ladders_rules::{Question, Variant};

use super::screen::Screen;
use super::session::Session;
use super::{question, script};

const HELP: &str = "Enter rolls; 4 or 2+3 plays what real dice show; u takes back the last roll \
                    of a person; a plays on to the end; q quits.";
const HELP_WITH_QUESTIONS: &str = "At a question, the number or the text of an option answers; h \
                                   gives a hint; Enter turns a card over.";
const LONGEST_LINE: u64 = 1024;

/// People can follow a few bots' rolls one by one. The rest of a long run is played at once.
const WATCHED_ROLLS: usize = 8;
const PAUSE: Duration = Duration::from_millis(450);

enum Key {
    Enter,
    Give(Input),
    Undo,
    Auto,
    Hint,
    Help,
    Quit,
}

impl Key {
    fn parse(line: &str, question: Option<&Question>, variant: &Variant) -> Result<Self, String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        Ok(match (line.to_lowercase().as_str(), question) {
            ("", _) | ("r" | "roll", None) => Self::Enter,
            // A label wins over a command, so that an option "A" can be typed.
            (_, Some(asked)) if let Some(option) = question::option(asked, line) => {
                Self::Give(Input::Answer(option))
            }
            ("u" | "undo", _) => Self::Undo,
            ("a" | "auto", _) => Self::Auto,
            ("h" | "hint", Some(_)) => Self::Hint,
            ("?" | "h" | "help", _) => Self::Help,
            ("q" | "quit" | "exit", _) => Self::Quit,
            (_, Some(asked)) => {
                return Err(format!("{line:?} is no option: {}", how_to_answer(asked)));
            }
            _ if line.starts_with(|c: char| c.is_ascii_digit()) => {
                let faces = line.split(['+', ',', ' ']).filter(|face| !face.is_empty());
                let roll = script::read_rolls(variant, &Vec::from_iter(faces).join("+"));
                Self::Give(Input::Roll(roll.map_err(|error| error.to_string())?.remaining()[0]))
            }
            _ => return Err(format!("{line:?} is not a roll or a command")),
        })
    }
}

fn how_to_answer(question: &Question) -> String {
    format!("type a number from 1 to {}", question.options().len())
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
        let question = session.question();
        let card = question.as_ref().and_then(Question::card);
        match Key::parse(&line, question.as_ref(), session.game.variant()) {
            Ok(Key::Quit) => break,
            Ok(Key::Enter | Key::Auto) if !session.goes_on() => break,
            Ok(Key::Enter) if card.is_some() => screen.turn_card_over(session),
            Ok(Key::Enter) if let Some(asked) = &question => screen.warn(how_to_answer(asked)),
            Ok(Key::Enter) => {
                session.give(None)?;
                waits_at_the_end = false;
            }
            Ok(Key::Give(input)) => match session.give(Some(input)) {
                Ok(()) => {
                    waits_at_the_end = false;
                    if let Some(card) = card {
                        screen.say(format!("The card was {}: {}", card.question(), card.answer()));
                    }
                }
                Err(error) => screen.warn(explain(&error)),
            },
            Ok(Key::Undo) => match session.undo() {
                Ok(Some(turn)) => screen.say(format!("Undone: {turn}")),
                Ok(None) => screen.say("Undone: the roll that was under way".to_owned()),
                Err(error) => screen.warn(explain(&error)),
            },
            Ok(Key::Hint) => screen.hint(session),
            Ok(Key::Auto) => {
                session.play_out()?;
                break;
            }
            Ok(Key::Help) => help(session.game.variant()).for_each(|line| screen.say(line)),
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
            session.roll()?;
        }
    }
    session.roll_while(Session::is_bots_turn)
}

/// The keys, and the house rules.
fn help(variant: &Variant) -> impl Iterator<Item = String> {
    let rules = variant.rules().written_rules();
    let keys = [HELP].into_iter().chain((!rules.is_empty()).then_some(HELP_WITH_QUESTIONS));
    keys.map(str::to_owned).chain(rules.sentences())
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
