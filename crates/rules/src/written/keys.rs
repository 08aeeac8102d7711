//! Which conditions and effects a rule may have at which moment.

use serde::{Deserialize, Serialize};

/// The moment at which a written rule is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the phrases say when")]
pub enum On {
    Throw,
    Void,
    Roll,
    Arrive,
    Rest,
}

impl On {
    /// Every moment, in the order of a roll.
    pub const ALL: &[Self] = &[Self::Throw, Self::Void, Self::Roll, Self::Arrive, Self::Rest];

    /// As a file has it.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Throw => "throw",
            Self::Void => "void",
            Self::Roll => "roll",
            Self::Arrive => "arrive",
            Self::Rest => "rest",
        }
    }

    /// As a rule's sentence begins.
    pub const fn phrase(self) -> &'static str {
        match self {
            Self::Throw => "Before you throw",
            Self::Void => "When your roll is void",
            Self::Roll => "When you roll",
            Self::Arrive => "When you land",
            Self::Rest => "When you stop",
        }
    }
}

/// A key of a condition or an effect.
#[derive(Clone, Copy, Debug)]
pub struct RuleKey {
    /// As a file has it.
    pub word: &'static str,
    /// The moments at which it is allowed.
    pub moments: &'static [On],
    /// A table of effects holds at most one key that is a move or a question.
    pub is_move_or_question: bool,
}

const THROWN: &[On] = &[On::Void, On::Roll, On::Arrive, On::Rest];
const LANDED: &[On] = &[On::Arrive, On::Rest];

const fn key(word: &'static str, moments: &'static [On]) -> RuleKey {
    RuleKey { word, moments, is_move_or_question: false }
}

const fn sole(word: &'static str, moments: &'static [On]) -> RuleKey {
    RuleKey { word, moments, is_move_or_question: true }
}

/// The keys of `if` and `unless`.
pub const CONDITIONS: &[RuleKey] = &[
    key("cell", On::ALL),
    key("from", On::ALL),
    key("total", THROWN),
    key("faces", THROWN),
    key("doubles", THROWN),
    key("jump", LANDED),
    key("rival", On::ALL),
    key("counters", On::ALL),
];

/// The keys of `then` that act, in the order in which they do.
pub const EFFECTS: &[RuleKey] = &[
    key("say", On::ALL),
    key("set", On::ALL),
    key("add", On::ALL),
    key("dice", &[On::Throw]),
    key("steps", &[On::Roll]),
    key("stay", &[On::Roll]),
    key("ignore_jump", &[On::Arrive]),
    key("again", &[On::Roll, On::Arrive, On::Rest]),
    key("skip", THROWN),
    key("rivals", &[On::Rest]),
    sole("go_to", LANDED),
    sole("land_on", &[On::Arrive]),
    sole("move_by", &[On::Arrive]),
    sole("move_again", &[On::Arrive]),
    sole("swap", &[On::Rest]),
    sole("choose", On::ALL),
    sole("chance", On::ALL),
    sole("ask", On::ALL),
];
