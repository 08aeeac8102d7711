//! The words that people use for snakes, ladders and their ends.

use crate::text::narrow;

/// Longer text is prose, not a label.
const MAX_LABEL: usize = 80;
const MAX_RUN_TOGETHER: usize = 24;

#[rustfmt::skip]
const ENDS_OR_NOTES: &[&str] = &[
    "source", "origin", "target", "exit", "stop", "finish", "top", "bottom", "base", "low", "high",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Snake,
    Ladder,
}

/// Which end of a jump a label names. Of several in one label, the least holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    From,
    To,
    Head,
    Tail,
    Bottom,
    Top,
    /// "Square": the start, if nothing else is.
    Place,
}

impl End {
    /// What a jump with this end is, if nothing else says.
    pub fn implied_kind(self) -> Option<Kind> {
        match self {
            Self::Head | Self::Tail => Some(Kind::Snake),
            Self::Bottom | Self::Top => Some(Kind::Ladder),
            Self::From | Self::To | Self::Place => None,
        }
    }

    pub fn is_start_of(self, kind: Option<Kind>) -> bool {
        match self {
            Self::From | Self::Head | Self::Place => true,
            Self::To | Self::Tail => false,
            Self::Bottom => kind != Some(Kind::Snake),
            Self::Top => kind == Some(Kind::Snake),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    /// A snake, a ladder or either; and whether there are several.
    Jump(Option<Kind>, bool),
    End(End),
    Type,
    Count,
    Filler,
}

impl Word {
    /// `word` must be in lower case.
    #[rustfmt::skip]
    pub fn of(word: &str) -> Option<Self> {
        Some(match word {
            "snake" | "chute" | "slide" | "serpent" | "schlange" | "serpiente" => {
                Self::Jump(Some(Kind::Snake), false)
            }
            "snakes" | "chutes" | "slides" | "serpents" | "schlangen" | "serpientes" => {
                Self::Jump(Some(Kind::Snake), true)
            }
            "ladder" | "leiter" | "échelle" | "escalera" => Self::Jump(Some(Kind::Ladder), false),
            "ladders" | "leitern" | "échelles" | "escaleras" => Self::Jump(Some(Kind::Ladder), true),
            "jump" | "portal" | "teleport" | "transition" | "link" | "shortcut" | "connection" => {
                Self::Jump(None, false)
            }
            "jumps" | "portals" | "teleports" | "transitions" | "links" | "shortcuts" | "moves"
            | "connections" | "edges" | "pairs" | "warps" | "entities" => Self::Jump(None, true),
            "from" | "start" | "starts" | "starting" | "begin" | "begins" | "source" | "src"
            | "origin" | "entrance" | "von" | "départ" | "desde" | "inicio" => Self::End(End::From),
            "to" | "end" | "ends" | "ending" | "finish" | "destination" | "dest" | "dst" | "target"
            | "exit" | "stop" | "nach" | "ziel" | "ende" | "arrivée" | "hasta" | "fin" => {
                Self::End(End::To)
            }
            "head" | "heads" | "mouth" => Self::End(End::Head),
            "tail" | "tails" => Self::End(End::Tail),
            "bottom" | "bottoms" | "foot" | "feet" | "base" | "low" | "lower" => Self::End(End::Bottom),
            "top" | "tops" | "high" | "upper" => Self::End(End::Top),
            "square" | "cell" | "feld" | "position" | "pos" | "field" | "tile" | "space" | "land" | "lands" | "landing" => Self::End(End::Place),
            "type" | "kind" | "typ" | "tipo" => Self::Type,
            "count" | "num" | "number" | "no" | "n" | "total" => Self::Count,
            "the" | "a" | "of" | "and" | "or" | "at" | "on" | "is" | "my" | "all" | "go" | "goes"
            | "move" | "lead" | "leads" | "climb" | "climbs" | "takes" | "you"
            | "up" | "down" | "point" | "points" | "positions" | "squares" | "cells" | "locations"
            | "location" | "index" | "list" | "map" | "dict" | "table" | "array" | "data" => Self::Filler,
            _ => return None,
        })
    }
}

/// What a key, a column's header or a heading says about jumps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Label {
    /// Set if it names snakes or ladders, but not both.
    pub kind: Option<Kind>,
    pub end: Option<End>,
    pub names_jumps: bool,
    pub names_both: bool,
    pub is_plural: bool,
    pub is_type: bool,
    pub is_count: bool,
    /// Set for an end whose name, such as "source" or "top", could also head a column of notes.
    pub may_be_note: bool,
}

impl Label {
    /// The label, if every word of `text` is known, or every word before a bracket.
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > MAX_LABEL {
            return None;
        }
        let before = text.split_once(['(', '[']).map(|(before, _)| before);
        let before = before.and_then(Self::of_whole);
        before
            .filter(|label| label.definite_end().is_some())
            .or_else(|| Self::of_whole(text))
            .or(before)
    }

    /// As [`Self::of`], with words that are too common to mean an end anywhere but in a header.
    pub fn of_column(text: &str) -> Option<Self> {
        let words = (text.len() <= MAX_LABEL).then(|| words(text))?;
        let plain = words.iter().map(|word| match &**word {
            "initial" | "original" | "old" | "current" | "before" | "departure" | "leaves" => {
                "from"
            }
            "final" | "new" | "next" | "after" | "arrival" | "arrives" | "result" => "to",
            "id" | "idx" | "nr" | "value" | "val" | "node" | "vertex" | "state" | "if" => "",
            word => word,
        });
        Self::of(text)
            .or_else(|| Self::of(&Vec::from_iter(plain).join(" ")).filter(|l| l.end.is_some()))
    }

    fn of_whole(text: &str) -> Option<Self> {
        let (mut label, words) = (Self::default(), words(text));
        if words == ["s", "l"] || words == ["l", "s"] {
            return Some(Self { is_type: true, ..label });
        }
        label.may_be_note = matches!(&words[..], [word] if ENDS_OR_NOTES.contains(&&**word));
        for word in words.iter().filter(|word| !word.starts_with(char::is_numeric)) {
            match Word::of(word) {
                Some(known) => label.add(known),
                None => run_together(word)?.into_iter().for_each(|known| label.add(known)),
            }
        }
        Some(label)
    }

    /// What the known words of `text` say, whatever its other words are.
    pub fn within(text: &str) -> Self {
        let mut label = Self::default();
        let text = &text[..text.floor_char_boundary(MAX_LABEL)];
        words(text).iter().filter_map(|word| Word::of(word)).for_each(|known| label.add(known));
        label
    }

    fn add(&mut self, word: Word) {
        match word {
            Word::Jump(kind, is_plural) => {
                self.names_both |= kind.zip(self.kind).is_some_and(|(a, b)| a != b);
                self.kind = self.kind.or(kind).filter(|_| !self.names_both);
                self.names_jumps = true;
                self.is_plural |= is_plural;
            }
            Word::End(end) => {
                self.end = Some(match self.end.map(|other| (other.min(end), other.max(end))) {
                    // One column for both kinds: "head / bottom" and "tail / top".
                    Some((End::Head, End::Bottom)) => End::From,
                    Some((End::Tail, End::Top)) => End::To,
                    Some((least, _)) => least,
                    None => end,
                });
            }
            Word::Type => self.is_type = true,
            Word::Count => self.is_count = true,
            Word::Filler => {}
        }
    }

    /// The end that it names, unless that is only "square".
    pub fn definite_end(self) -> Option<End> {
        self.end.filter(|&end| end != End::Place)
    }

    /// Whether it stands over jumps, as "Snakes" does.
    pub fn is_heading(self) -> bool {
        self.names_jumps && self.definite_end().is_none() && !self.is_type
    }
}

/// The known words that make up one such as "snakehead" or "snakesandladders".
fn run_together(word: &str) -> Option<Vec<Word>> {
    if word.is_empty() || word.len() > MAX_RUN_TOGETHER {
        return word.is_empty().then(Vec::new);
    }
    (2..=word.len()).rev().find_map(|length| {
        let first = Word::of(word.get(..length)?)?;
        Some([vec![first], run_together(&word[length..])?].concat())
    })
}

/// The words and numbers of `text` in lower case, also split where camel case changes.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in text.chars().map(narrow) {
        let continues = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if continues => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        previous = c;
    }
    // Odd capitals, as in "sNAKES", are not camel case.
    if words.len() > 1 && Word::of(&words.concat()).is_some() {
        vec![words.concat()]
    } else {
        words
    }
}

/// What a value such as "Snake", "L" or "down" calls its jump, if it is such a value.
pub(crate) fn kind_named(text: &str) -> Option<Option<Kind>> {
    let is = |words: [&str; 3]| words.iter().any(|word| text.trim().eq_ignore_ascii_case(word));
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        None
    } else if is(["s", "down", "🐍"]) {
        Some(Some(Kind::Snake))
    } else if is(["l", "up", "🪜"]) {
        Some(Some(Kind::Ladder))
    } else {
        Label::of(text).filter(|label| label.is_heading()).map(|label| label.kind)
    }
}
