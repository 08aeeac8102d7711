//! A written rule, key by key. Whole numbers are wide here, so that a check can name the rule
//! that has one out of range.

use std::collections::BTreeMap;

use ladders_dice::DiceSpec;
use serde::{Deserialize, Serialize};

use super::numbers::{Faces, NumberOrText};
use super::{Numbers, On};
use crate::{Card, QuestionKind};

/// A number from 0 to `max`, for each player or for the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub(super) max: i64,
    #[serde(default)]
    pub(super) start: i64,
    #[serde(default)]
    pub(super) shared: bool,
}

/// One entry of `house_rules`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub(crate) name: String,
    pub(super) on: On,
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub(super) only_if: Option<Condition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unless: Option<Condition>,
    pub(super) then: Effects,
}

/// Declares a table whose keys are all optional, and lists those that it has.
macro_rules! optional_keys {
    ($(#[$doc:meta])* $name:ident { $($key:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                pub(super) $key: Option<$type>,
            )+
        }

        impl $name {
            pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
                [$(self.$key.as_ref().map(|_| stringify!($key))),+].into_iter().flatten()
            }
        }
    };
}

optional_keys! {
    /// An `if` or an `unless`.
    Condition {
        cell: Numbers,
        from: Numbers,
        total: Numbers,
        faces: Faces,
        doubles: bool,
        jump: JumpKind,
        rival: bool,
        counters: BTreeMap<String, Numbers>,
    }
}

optional_keys! {
    /// A `then`, or an option of a question, which alone has a `label` and a `weight`.
    Effects {
        label: String,
        weight: f64,
        say: String,
        set: BTreeMap<String, i64>,
        add: BTreeMap<String, i64>,
        dice: DiceSpec,
        steps: Steps,
        stay: bool,
        ignore_jump: bool,
        again: bool,
        skip: i64,
        rivals: OnRivals,
        go_to: Place,
        land_on: Place,
        move_by: i32,
        move_again: bool,
        swap: Leader,
        question: String,
        choose: Vec<Effects>,
        chance: Vec<Effects>,
        ask: Vec<Effects>,
        cards: Vec<Card>,
    }
}

/// What an effect does to rivals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OnRivals {
    pub(super) who: Who,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) go_to: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) move_by: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) skip: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Who {
    Here,
    Leader,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Leader {
    Leader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum JumpKind {
    Snake,
    Ladder,
}

/// Declares a value that is a number or one of a few words.
macro_rules! number_or_word {
    ($name:ident { $number:ident($type:ty) is $what:literal, $($variant:ident = $word:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(try_from = "NumberOrText", into = "NumberOrText")]
        pub(super) enum $name {
            $number($type),
            $($variant,)+
        }

        impl TryFrom<NumberOrText> for $name {
            type Error = String;

            fn try_from(value: NumberOrText) -> Result<Self, String> {
                match value {
                    NumberOrText::Number(number) => <$type>::try_from(number)
                        .map(Self::$number)
                        .map_err(|_| format!("{number} cannot be {}", $what)),
                    $(NumberOrText::Text(word) if word == $word => Ok(Self::$variant),)+
                    NumberOrText::Text(word) => Err(format!(
                        "unknown variant `{word}`, expected one of {}, or {}",
                        [$(concat!("`", $word, "`")),+].join(", "),
                        $what,
                    )),
                }
            }
        }

        impl From<$name> for NumberOrText {
            fn from(value: $name) -> Self {
                match value {
                    $name::$number(number) => Self::Number(number.into()),
                    $($name::$variant => Self::Text($word.to_owned()),)+
                }
            }
        }
    };
}

number_or_word! {
    Steps {
        Exactly(i32) is "a number of steps",
        Largest = "largest",
        Smallest = "smallest",
        Difference = "difference",
        Back = "back",
    }
}

number_or_word! {
    Place {
        Cell(u32) is "a cell",
        Start = "start",
        From = "from",
    }
}

impl Effects {
    /// The kind, key and options of each question here. A valid table has at most one.
    pub(super) fn questions(&self) -> impl Iterator<Item = (QuestionKind, &'static str, &[Self])> {
        let lists = [
            (QuestionKind::Choose, "choose", &self.choose),
            (QuestionKind::Chance, "chance", &self.chance),
            (QuestionKind::Ask, "ask", &self.ask),
        ];
        lists.into_iter().filter_map(|(kind, key, options)| Some((kind, key, options.as_deref()?)))
    }

    /// These effects, and those of every option within them.
    pub(super) fn with_options(&self) -> Vec<&Self> {
        let options = self.questions().flat_map(|(_, _, options)| options);
        [self].into_iter().chain(options.flat_map(Self::with_options)).collect()
    }
}

impl Rule {
    /// The `if` and the `unless`, each under its key.
    pub(super) fn conditions(&self) -> impl Iterator<Item = (&'static str, &Condition)> {
        let both = [("if", &self.only_if), ("unless", &self.unless)];
        both.into_iter().filter_map(|(key, condition)| Some((key, condition.as_ref()?)))
    }

    pub(super) fn names_a_rival(&self) -> bool {
        let acts_on_one = |effects: &&Effects| effects.rivals.is_some() || effects.swap.is_some();
        self.conditions().any(|(_, condition)| condition.rival.is_some())
            || self.then.with_options().iter().any(acts_on_one)
    }

    pub(super) fn reads_faces(&self) -> bool {
        let moves_by_them = |effects: &&Effects| {
            matches!(effects.steps, Some(Steps::Largest | Steps::Smallest | Steps::Difference))
        };
        self.conditions().any(|(_, condition)| condition.faces.is_some())
            || self.then.with_options().iter().any(moves_by_them)
    }
}
