//! Reading with no guesses: format 2, and the canonical form that Ladders writes.
//!
//! `toml` or `serde_json` parses the text, [`shape`] holds it against the table of keys, and
//! [`game`] puts it into the types that check its meaning.

mod game;
mod shape;

use serde_json::Value;

use crate::game_file::FORMAT;
use crate::parsed::{self, Refusal};
use crate::read::assemble::Options;
use crate::read::faults;
use crate::read::key::KEYS_OF_FORMAT_2;
use crate::read::node::{MAX_VALUES, Node};
use crate::text::printable;
use crate::{FileError, FileFault, FileWarning, GameFile};

type Outcome = Result<(GameFile, Vec<FileWarning>), FileError>;

/// Reads `text` if it is in format 2, or in the canonical form of format 1.
pub(crate) fn read(text: &str, options: &Options) -> Option<Outcome> {
    // Most other files are spared a second parse by this.
    let mut telling = KEYS_OF_FORMAT_2.into_iter().chain(["format", "faces", "chains", "goal"]);
    if !telling.any(|key| text.contains(key)) {
        return None;
    }
    let refuse = |at: Option<usize>, message: &str| {
        let help = at.and_then(|at| typographic_slip(text, at));
        let fault = FileFault { help, ..FileFault::new(printable(message, 200)) };
        means_format_2(text).then(|| Err(faults::only(text, at, fault)))
    };
    if text.bytes().filter(|byte| b",[{=\n".contains(byte)).count() > MAX_VALUES {
        return refuse(None, &format!("the file is over the limit of {MAX_VALUES} values"));
    }
    let (syntax, root) = match lines_of_data(text).next() {
        Some(line) if line.starts_with('{') => ("JSON", parsed::json(text)),
        _ => ("TOML", parsed::toml(text)),
    };
    match root {
        Ok(root) => read_parsed(&root, text, options),
        Err(Refusal::Malformed(at, cause)) => {
            refuse(at, &format!("format 2 must be valid {syntax}: {cause}"))
        }
        Err(Refusal::OverLimit((at, fault))) => {
            refuse(Some(at), &format!("{fault}, and questions have a limit of 4"))
        }
    }
}

fn read_parsed(root: &Node<'_>, text: &str, options: &Options) -> Option<Outcome> {
    let get = |key: &str| root.get(key);
    // Even as "2" or 2.0 it shows what is meant, and is then refused by its shape.
    let format = get("format").map(|format| shape::scalar(format).to_string());
    let format = format.and_then(|it| it.trim_matches('"').trim_end_matches(".0").parse().ok());
    if let Some(newer) = format.filter(|&format| format > FORMAT) {
        return Some(Err(FileError::of_format(newer)));
    }
    let faces = get("dice").and_then(|dice| dice.get("faces"));
    let is_format_2 = format == Some(FORMAT)
        || KEYS_OF_FORMAT_2.iter().any(|key| get(key).is_some())
        || faces.is_some_and(Node::is_list);
    // Outside format 2, `goal` is another word for `size`, which the importing reader knows.
    if let (false, Some(goal), Some(size)) = (is_format_2, get("goal"), get("size"))
        && shape::scalar(goal)
            .as_u64()
            .is_some_and(|goal| Some(goal) < shape::scalar(size).as_u64())
    {
        let fault = FileFault::new("a goal before the last cell needs format 2");
        let fault = fault.with_help("add `format = 2` at the top");
        return Some(Err(faults::only(text, Some(goal.at), fault)));
    }
    let may_be_canonical = get("goal").is_none()
        && ["jumps", "chains", "dice", "rules"].iter().all(|key| get(key).is_some());
    if !is_format_2 && !may_be_canonical {
        return None;
    }
    match shape::checked(root, text) {
        Ok(Value::Object(data)) => Some(game::read(root, data, text, options)),
        Err(faults) if is_format_2 => Some(Err(faults.into_error(text))),
        _ => None,
    }
}

/// Whether a text that does not parse has `format = 2` or `house_rules` outside a comment.
fn means_format_2(text: &str) -> bool {
    let is_version = |after: &str| {
        let value = after.trim_start_matches('"').trim_start().strip_prefix(['=', ':']);
        let rest = value.and_then(|value| value.trim_start().strip_prefix('2'));
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let is_key = |before: &str| before.is_empty() || before.ends_with(['"', '[']);
    lines_of_data(text).any(|line| {
        line.match_indices("house_rules").any(|(at, _)| is_key(&line[..at]))
            || line
                .match_indices("format")
                .any(|(at, key)| is_key(&line[..at]) && is_version(&line[at + key.len()..]))
    })
}

/// The lines that are neither blank nor comments, without their indents.
fn lines_of_data(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(str::trim_start);
    lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '/']))
}

/// Help for a line that a word processor or a web page has made look right.
fn typographic_slip(text: &str, at: usize) -> Option<String> {
    let start = text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |newline| newline + 1);
    text[start..].lines().next()?.chars().find_map(|c| match c {
        '“' | '”' | '‘' | '’' => {
            Some("the line has curly quotes; write straight ones".to_owned())
        }
        '\u{a0}' => Some("the line has a no-break space; write a plain one".to_owned()),
        _ => None,
    })
}
