//! The words that people use for snakes, ladders and their ends.

use crate::text::narrow;

/// Longer text is prose, not a label.
const MAX_LABEL: usize = 80;
const MAX_RUN: usize = 24;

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
        let plain = words.split(' ').map(|word| match word {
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
        let words = words(text);
        if matches!(&*words, "s l" | "l s") {
            return Some(Self { is_type: true, ..Self::default() });
        }
        let start = Self { may_be_note: ENDS_OR_NOTES.contains(&&*words), ..Self::default() };
        let mut words = words.split_whitespace().filter(|word| !word.starts_with(char::is_numeric));
        words.try_fold(start, |label, word| Some(label.and(Self::of_run(word)?)))
    }

    /// What the known words of `text` say, whatever its other words are.
    pub fn within(text: &str) -> Self {
        let words = words(&text[..text.floor_char_boundary(MAX_LABEL)]);
        words.split(' ').filter_map(Self::of_word).fold(Self::default(), Self::and)
    }

    /// One known word, or several run together: "snakehead", "snakesandladders".
    fn of_run(run: &str) -> Option<Self> {
        let mut cuts = (2..run.len().saturating_sub(1)).rev().filter(|_| run.len() <= MAX_RUN);
        let at = |cut| Some(Self::of_word(run.get(..cut)?)?.and(Self::of_run(&run[cut..])?));
        Self::of_word(run).or_else(|| cuts.find_map(at))
    }

    /// `word` must be in lower case.
    #[rustfmt::skip]
    pub fn of_word(word: &str) -> Option<Self> {
        let (nothing, snake, ladder) = (Self::default(), Some(Kind::Snake), Some(Kind::Ladder));
        let one = |kind| Self { kind, names_jumps: true, ..nothing };
        let many = |kind| Self { is_plural: true, ..one(kind) };
        let end = |end| Self { end: Some(end), ..nothing };
        Some(match word {
            "snake" | "chute" | "slide" | "serpent" | "schlange" | "serpiente" => one(snake),
            "snakes" | "chutes" | "slides" | "serpents" | "schlangen" | "serpientes" => many(snake),
            "ladder" | "leiter" | "échelle" | "escalera" => one(ladder),
            "ladders" | "leitern" | "échelles" | "escaleras" => many(ladder),
            "jump" | "portal" | "teleport" | "transition" | "link" | "shortcut"
            | "connection" => one(None),
            "jumps" | "portals" | "teleports" | "transitions" | "links" | "shortcuts" | "moves"
            | "connections" | "edges" | "pairs" | "warps" | "entities" => many(None),
            "from" | "start" | "starts" | "starting" | "begin" | "begins" | "source" | "src"
            | "origin" | "entrance" | "von" | "départ" | "desde" | "inicio" => end(End::From),
            "to" | "end" | "ends" | "ending" | "finish" | "destination" | "dest" | "dst" | "target"
            | "exit" | "stop" | "nach" | "ziel" | "ende" | "arrivée" | "hasta"
            | "fin" => end(End::To),
            "head" | "heads" | "mouth" => end(End::Head),
            "tail" | "tails" => end(End::Tail),
            "bottom" | "bottoms" | "foot" | "feet" | "base" | "low" | "lower" => end(End::Bottom),
            "top" | "tops" | "high" | "upper" => end(End::Top),
            "square" | "cell" | "feld" | "position" | "pos" | "field" | "tile" | "space" | "land"
            | "lands" | "landing" => end(End::Place),
            "type" | "kind" | "typ" | "tipo" => Self { is_type: true, ..nothing },
            "count" | "num" | "number" | "no" | "n" | "total" => Self { is_count: true, ..nothing },
            "the" | "a" | "of" | "and" | "or" | "at" | "on" | "is" | "my" | "all" | "go" | "goes"
            | "move" | "lead" | "leads" | "climb" | "climbs" | "takes" | "you" | "up" | "down"
            | "point" | "points" | "positions" | "squares" | "cells" | "locations" | "location"
            | "index" | "list" | "map" | "dict" | "table" | "array" | "data" => nothing,
            _ => return None,
        })
    }

    /// What this and the `next` words say together.
    fn and(self, next: Self) -> Self {
        let differ = self.kind.zip(next.kind).is_some_and(|(a, b)| a != b);
        let names_both = self.names_both || next.names_both || differ;
        let end = self.end.into_iter().chain(next.end).reduce(|a, b| match (a.min(b), a.max(b)) {
            // One column for both kinds: "head / bottom" and "tail / top".
            (End::Head, End::Bottom) => End::From,
            (End::Tail, End::Top) => End::To,
            (least, _) => least,
        });
        Self {
            kind: self.kind.or(next.kind).filter(|_| !names_both),
            end,
            names_both,
            names_jumps: self.names_jumps || next.names_jumps,
            is_plural: self.is_plural || next.is_plural,
            is_type: self.is_type || next.is_type,
            is_count: self.is_count || next.is_count,
            may_be_note: self.may_be_note,
        }
    }

    /// Whether `text` is a label with a kind or an end.
    pub fn is_about_jumps(text: &str) -> bool {
        Self::of(text).is_some_and(|label| label.kind.is_some() || label.end.is_some())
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

/// The words and numbers of `text` in lower case, with a space between them. Camel case is split.
pub(crate) fn words(text: &str) -> String {
    let (mut words, mut previous) = (String::with_capacity(text.len()), ' ');
    for c in text.chars().map(narrow) {
        let continues = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        if c.is_alphanumeric() {
            words.extend((!continues && !words.is_empty()).then_some(' '));
            words.extend(c.to_lowercase());
        }
        previous = c;
    }
    // Odd capitals, as in "sNAKES", are not camel case.
    let joined = words.contains(' ').then(|| words.replace(' ', ""));
    joined.filter(|word| Label::of_word(word).is_some()).unwrap_or(words)
}

/// What a value such as "Snake", "L" or "down" calls its jump, if it is such a value.
pub(crate) fn kind_named(text: &str) -> Option<Option<Kind>> {
    let value = text.trim();
    let is = |words: [&str; 4]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    match text {
        _ if text.bytes().all(|byte| byte.is_ascii_digit()) => None,
        _ if is(["snake", "s", "down", "🐍"]) => Some(Some(Kind::Snake)),
        _ if is(["ladder", "l", "up", "🪜"]) => Some(Some(Kind::Ladder)),
        _ => Label::of(text).filter(|label| label.is_heading()).map(|label| label.kind),
    }
}
