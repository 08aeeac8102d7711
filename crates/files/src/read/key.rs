//! The keys of a game file, and their other spellings.

use super::label::words;
use crate::FileFault;
use crate::text::{nearest, quoted};

/// Longer text is prose, not a key.
const MAX_KEY: usize = 60;

/// A key that holds a setting. Jumps are not settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Name,
    Size,
    Start,
    Chains,
    Columns,
    Rows,
    /// Count and sides at once, as `2d6`.
    Dice,
    Count,
    Sides,
    Crooked,
    Weights,
    Outcomes,
    Overshoot,
    ExtraRoll,
    StreakLimit,
    StreakPenalty,
    Entry,
    SkipCells,
    AgainCells,
    Collision,
    Finish,
}

/// Each key's name, and its synonyms with nothing between their words.
#[rustfmt::skip]
const KEYS: [(Key, &str, &[&str]); 21] = [
    (Key::Name, "name", &["title", "boardname", "gamename"]),
    (Key::Size, "size", &[
        "boardsize", "gridsize", "cells", "squares", "tiles", "spaces", "numcells", "numsquares",
        "ncells", "nsquares", "numberofcells", "numberofsquares", "totalcells", "totalsquares",
        "cellcount", "squarecount", "goal", "goalcell", "lastcell", "lastsquare", "finalsquare",
        "winningposition", "winningsquare", "winposition", "boardlength", "boarddimension", "dimension", "dimensions", "n",
    ]),
    (Key::Start, "start", &["startcell", "startsquare", "startposition", "startingposition"]),
    (Key::Chains, "chains", &[]),
    (Key::Columns, "columns", &["cols", "width", "numcols", "numcolumns", "boardwidth"]),
    (Key::Rows, "rows", &["height", "numrows", "boardheight"]),
    (Key::Dice, "dice", &["die"]),
    (Key::Count, "count", &["dicecount", "numdice", "numberofdice"]),
    (Key::Sides, "sides", &["faces", "dicesides", "diesides", "dicefaces", "numsides"]),
    (Key::Crooked, "crooked", &[]),
    (Key::Weights, "weights", &[]),
    (Key::Outcomes, "outcomes", &[]),
    (Key::Overshoot, "overshoot", &[]),
    (Key::ExtraRoll, "extra_roll", &["extrarolls"]),
    (Key::StreakLimit, "streak_limit", &[]),
    (Key::StreakPenalty, "streak_penalty", &[]),
    (Key::Entry, "entry", &[]),
    (Key::SkipCells, "skip_cells", &["skipsquares"]),
    (Key::AgainCells, "again_cells", &["againsquares"]),
    (Key::Collision, "collision", &["collisions"]),
    (Key::Finish, "finish", &[]),
];

/// Keys that only hold other keys, or the jumps.
#[rustfmt::skip]
const WRAPPERS: &[&str] = &[
    "rules", "board", "game", "gameboard", "config", "configuration", "boardconfig", "gameconfig",
    "settings", "options", "data", "layout", "grid", "matrix", "map", "mapping", "items", "self",
    "this", "module", "exports", "default",
];

/// First words of keys that describe a file or its players, and say nothing of how it is played.
#[rustfmt::skip]
const NOTES: &[&str] = &[
    "description", "note", "notes", "comment", "comments", "author", "authors", "version", "schema",
    "id", "url", "source", "license", "licence", "copyright", "created", "updated", "modified",
    "exported", "generated", "printed", "date", "year", "edition", "meta", "metadata", "tags",
    "theme", "difficulty", "player", "players",
];

/// `text` in lower case, with nothing between its words.
pub(crate) fn squeezed(text: &str) -> String {
    if text.len() > MAX_KEY { String::new() } else { words(text).concat() }
}

impl Key {
    pub const DICE: [Self; 5] =
        [Self::Count, Self::Sides, Self::Crooked, Self::Weights, Self::Outcomes];
    pub const RULES: [Self; 9] = [
        Self::Overshoot,
        Self::ExtraRoll,
        Self::StreakLimit,
        Self::StreakPenalty,
        Self::Entry,
        Self::SkipCells,
        Self::AgainCells,
        Self::Collision,
        Self::Finish,
    ];

    pub fn of(text: &str) -> Option<Self> {
        // A unit may follow, as in "Size (cells)".
        let unit = text.strip_suffix(')').and_then(|text| text.split_once(" ("));
        let text = squeezed(unit.map_or(text, |(key, _)| key));
        let is_name = |name: &str| name.bytes().filter(|&b| b != b'_').eq(text.bytes());
        let found = KEYS.iter().find(|(_, name, others)| is_name(name) || others.contains(&&*text));
        found.map(|&(key, ..)| key)
    }

    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    /// The words that it takes, if it takes nothing else.
    pub fn choices(self) -> &'static [&'static str] {
        match self {
            Self::Chains => &["reject", "follow"],
            Self::Crooked => &["false", "true"],
            Self::Overshoot => &["stay", "bounce", "allow"],
            Self::StreakPenalty => &["forfeit", "rewind", "restart"],
            Self::Collision => &["share", "bump", "swap"],
            Self::Finish => &["first", "ranked"],
            _ => &[],
        }
    }

    /// The key that `text` is a misspelling of.
    pub fn meant_by(text: &str) -> Option<&'static str> {
        let others = ["jumps", "snakes", "ladders", "chutes", "rules", "board_size"];
        nearest(text.trim(), KEYS.iter().map(|&(_, name, _)| name).chain(others))
    }

    pub fn unknown(text: &str) -> FileFault {
        let help = match Self::meant_by(text) {
            Some(meant) => format!("did you mean {meant}?"),
            None => "remove it, or begin its name with _ to keep it as a note".to_owned(),
        };
        FileFault::new(format!("unknown key {}", quoted(text.trim()))).with_help(help)
    }
}

pub(crate) fn is_wrapper(key: &str) -> bool {
    WRAPPERS.contains(&&*squeezed(key))
}

pub(crate) fn is_note(key: &str) -> bool {
    if key.len() > MAX_KEY {
        return false;
    }
    let words = words(key);
    key.starts_with('_')
        || key == "//"
        || words.first().is_some_and(|word| NOTES.contains(&word.as_str()))
        || words.last().is_some_and(|word| word == "players")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_is_found_by_its_own_name() {
        for (key, name, _) in KEYS {
            assert_eq!((key.name(), Key::of(name)), (name, Some(key)));
        }
    }
}
