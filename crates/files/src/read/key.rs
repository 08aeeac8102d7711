//! The keys of a game file, and their other spellings.

use std::sync::LazyLock;

use ladders_board::Board;

use super::label::words;
use crate::FileFault;
use crate::keys::{KEYS, Takes};
use crate::text::{nearest, quoted};

/// Any of these keys at the top level puts a file in format 2.
pub(crate) const KEYS_OF_FORMAT_2: [&str; 4] =
    ["house_rules", "counters", "labels", "instructions"];
/// Longer text is prose, not a key.
const MAX_KEY: usize = 60;

/// A key that holds a setting, by its name in [`KEYS`]. Jumps are not settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(&'static str);

/// Other names for keys, with nothing between their words.
#[rustfmt::skip]
const SYNONYMS: &[(Key, &[&str])] = &[
    (Key::NAME, &["title", "boardname", "gamename"]),
    (Key::SIZE, &[
        "boardsize", "gridsize", "cells", "squares", "tiles", "spaces", "numcells", "numsquares",
        "ncells", "nsquares", "numberofcells", "numberofsquares", "totalcells", "totalsquares",
        "cellcount", "squarecount", "goal", "goalcell", "lastcell", "lastsquare", "finalsquare",
        "winningposition", "winningsquare", "winposition", "boardlength", "boarddimension",
        "dimension", "dimensions", "n",
    ]),
    (Key::START, &["startcell", "startsquare", "startposition", "startingposition"]),
    (Key::COLUMNS, &["cols", "width", "numcols", "numcolumns", "boardwidth"]),
    (Key::ROWS, &["height", "numrows", "boardheight"]),
    (Key::DICE, &["die"]),
    (Key::COUNT, &["dicecount", "numdice", "numberofdice"]),
    (Key::SIDES, &["faces", "dicesides", "diesides", "dicefaces", "numsides"]),
    (Key::EXTRA_ROLL, &["extrarolls"]),
    (Key::SKIP_CELLS, &["skipsquares"]),
    (Key::AGAIN_CELLS, &["againsquares"]),
    (Key("collision"), &["collisions"]),
];

/// Every setting: the keys that have a flag, those of the dice, and `rows`.
static SETTINGS: LazyLock<Vec<(Key, &Takes)>> = LazyLock::new(|| {
    let unflagged = [Key::COUNT.0, Key::SIDES.0, Key::OUTCOMES.0];
    let listed = KEYS.all().filter(|key| key.flag.is_some() || unflagged.contains(&key.name));
    let rows = (Key::ROWS, &Takes::Whole { min: 1, max: Board::MAX_SIZE as i64 });
    listed.map(|key| (Key(key.name), &key.takes)).chain([rows]).collect()
});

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
    if text.len() > MAX_KEY { String::new() } else { words(text).replace(' ', "") }
}

impl Key {
    pub const NAME: Self = Self("name");
    pub const SIZE: Self = Self("size");
    pub const START: Self = Self("start");
    /// Only format 2 has it; elsewhere the word is a synonym of `size`.
    pub const GOAL: Self = Self("goal");
    pub const CHAINS: Self = Self("chains");
    pub const COLUMNS: Self = Self("columns");
    /// Not a key of the format: with `columns` it gives the size.
    pub const ROWS: Self = Self("rows");
    /// Count and sides at once, as `2d6`.
    pub const DICE: Self = Self("dice");
    pub const COUNT: Self = Self("count");
    pub const SIDES: Self = Self("sides");
    pub const CROOKED: Self = Self("crooked");
    pub const WEIGHTS: Self = Self("weights");
    pub const OUTCOMES: Self = Self("outcomes");
    /// Only format 2 has a list of them; elsewhere the word is a synonym of `sides`.
    pub const FACES: Self = Self("faces");
    pub const EXTRA_ROLL: Self = Self("extra_roll");
    pub const STREAK_LIMIT: Self = Self("streak_limit");
    pub const ENTRY: Self = Self("entry");
    pub const SKIP_CELLS: Self = Self("skip_cells");
    pub const AGAIN_CELLS: Self = Self("again_cells");
    pub const FINISH: Self = Self("finish");

    /// The keys of the dice or of the rules.
    pub fn under(table: &str) -> impl Iterator<Item = Self> {
        KEYS.under(table).iter().map(|key| Self(key.name))
    }

    pub fn of(text: &str) -> Option<Self> {
        // A unit may follow, as in "Size (cells)".
        let unit = text.strip_suffix(')').and_then(|text| text.split_once(" ("));
        let text = squeezed(unit.map_or(text, |(key, _)| key));
        let is_name = |name: &str| name.bytes().filter(|&b| b != b'_').eq(text.bytes());
        let named = SETTINGS.iter().map(|&(key, _)| key).find(|key| is_name(key.0));
        named.or_else(|| Some(SYNONYMS.iter().find(|(_, others)| others.contains(&&*text))?.0))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn takes(self) -> &'static Takes {
        SETTINGS.iter().find(|&&(key, _)| key == self).expect("each key is a setting").1
    }

    /// The words that it takes, if it takes nothing else.
    pub fn choices(self) -> Vec<&'static str> {
        self.takes().words()
    }

    pub fn takes_a_list(self) -> bool {
        self == Self::EXTRA_ROLL || matches!(self.takes(), Takes::List { .. } | Takes::Named { .. })
    }

    /// The key that `text` is a misspelling of.
    pub fn meant_by(text: &str) -> Option<&'static str> {
        let others = ["jumps", "snakes", "ladders", "chutes", "rules", "board_size"];
        nearest(text.trim(), SETTINGS.iter().map(|(key, _)| key.0).chain(others))
    }

    pub fn unknown(text: &str) -> FileFault {
        let help = match Self::meant_by(text) {
            _ if is_of_format_2(text) => {
                "it is read only in well-formed TOML or JSON, without --jump-from".to_owned()
            }
            Some(meant) => format!("did you mean {meant}?"),
            None => "remove it, or begin its name with _ to keep it as a note".to_owned(),
        };
        FileFault::new(format!("unknown key {}", quoted(text.trim()))).with_help(help)
    }
}

pub(crate) fn is_wrapper(key: &str) -> bool {
    WRAPPERS.contains(&&*squeezed(key))
}

pub(crate) fn is_of_format_2(key: &str) -> bool {
    KEYS_OF_FORMAT_2.contains(&key.trim())
}

/// Whether `key` is surely a note, as "author" is. "swap_players" is only taken for one.
pub(crate) fn is_plain_note(key: &str) -> bool {
    key.starts_with(['_', '/']) || NOTES.contains(&&*squeezed(key))
}

/// Whether a note's key may also be the first of a jump: "id: 3, from: 4, to: 14".
pub(crate) fn may_begin_a_jump(key: &str) -> bool {
    matches!(&*squeezed(key), "id" | "source")
}

pub(crate) fn is_note(key: &str) -> bool {
    let is_named = |words: String| {
        words.split(' ').next().is_some_and(|first| NOTES.contains(&first))
            || words.ends_with(" players")
    };
    key.len() <= MAX_KEY && (key.starts_with('_') || key == "//" || is_named(words(key)))
}
