//! How a key and its value are described. `GET /v1/keys` sends these as they are serialised here.

use std::ops::RangeInclusive;

use ladders_rules::internal::{Choice, Wording};
use serde::Serialize;

/// One key of a game file.
#[derive(Clone, Debug, Serialize)]
pub struct KeySpec {
    /// As it is written in a file.
    pub name: &'static str,
    /// Beside its field in a form.
    pub label: &'static str,
    /// A sentence for an editor or a hint.
    pub about: &'static str,
    /// Its value.
    pub takes: Takes,
    /// Whether its table must have it.
    pub is_required: bool,
    /// In a house rule, the moments at which it is allowed; if none are listed, any.
    pub at: Vec<&'static str>,
    /// The flag that overrides it, if it has one.
    #[serde(skip)]
    pub flag: Option<Flag>,
}

/// A flag of the command, which has the name of its key.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// What stands for the value in the help.
    pub value_name: &'static str,
    /// Its line of the help.
    pub help: &'static str,
}

/// The values that a key takes. Bounds are inclusive.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Takes {
    /// Up to `max` characters, none of them a control character.
    Text { max: usize },
    /// A whole number.
    Whole { min: i64, max: i64 },
    /// Whole numbers from a first to a last, as text such as `"94-99"`.
    Range,
    /// Any number from 0.
    Weight,
    /// `true` or `false`.
    Switch,
    /// The word of one of the `choices`.
    Word { choices: Vec<Wording> },
    /// From `min` to `max` items.
    List { of: Box<Self>, min: usize, max: Option<usize> },
    /// A list of just these two.
    Pair { of: Box<[Self; 2]> },
    /// A table whose keys are the writer's own, and match a regular expression.
    Map { pattern: &'static str, of: Box<Self> },
    /// A table of these keys.
    Table { keys: Vec<KeySpec> },
    /// Any one of these.
    Either { of: Vec<Self> },
    /// The definition of this name, which may hold itself.
    Named { name: &'static str },
}

impl KeySpec {
    pub(super) fn new(name: &'static str, label: &'static str, takes: Takes) -> Self {
        Self { name, label, about: "", takes, is_required: false, at: Vec::new(), flag: None }
    }

    pub(super) fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub(super) fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub(super) fn flag(self, value_name: &'static str, help: &'static str) -> Self {
        Self { flag: Some(Flag { value_name, help }), ..self }
    }
}

impl Takes {
    pub(super) fn whole<N: Into<i64> + Copy>(range: RangeInclusive<N>) -> Self {
        Self::Whole { min: (*range.start()).into(), max: (*range.end()).into() }
    }

    pub(super) fn choice<C: Choice>() -> Self {
        Self::Word { choices: C::ALL.iter().map(|value| value.wording()).collect() }
    }

    /// Each word comes with its label.
    pub(super) fn word_of(words: &[(&'static str, &'static str)]) -> Self {
        Self::Word {
            choices: words.iter().map(|&(word, label)| Wording::new(word, label)).collect(),
        }
    }

    pub(super) fn list(self, min: usize, max: impl Into<Option<usize>>) -> Self {
        Self::List { of: Box::new(self), min, max: max.into() }
    }

    pub(super) fn pair(self, second: Self) -> Self {
        Self::Pair { of: Box::new([self, second]) }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self::Either { of: vec![self, other] }
    }

    /// The words that it takes, if it takes nothing else.
    pub fn words(&self) -> Vec<&'static str> {
        match self {
            Self::Word { choices } => choices.iter().map(|choice| choice.word).collect(),
            Self::Switch => vec!["false", "true"],
            _ => Vec::new(),
        }
    }

    /// The keys within it, if it is a table.
    pub fn keys(&self) -> &[KeySpec] {
        if let Self::Table { keys } = self { keys } else { &[] }
    }
}
