//! What the lines after the header hold.

use std::num::NonZeroUsize;

use ladders_dice::Roll;
use ladders_dice::internal::with_blanks;
use ladders_engine::{Input, TurnResult};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Entry {
    Roll(TurnResult),
    Undo(Undo),
    Open(Open),
    Retract(Retract),
}

/// Cancels the last roll that stands, whose number it repeats, and an open roll after it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Undo {
    pub(super) undo: u64,
}

/// One input that leaves the roll of this number open.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a line for an open roll has its number, and either faces or an option from 1")]
pub(super) enum Open {
    Thrown {
        open: u64,
        #[serde(deserialize_with = "with_blanks::deserialize")]
        faces: Roll,
    },
    Answered {
        open: u64,
        option: NonZeroUsize,
    },
}

/// Cancels all the inputs of the open roll of this number.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Retract {
    pub(super) retract: u64,
}

impl Entry {
    pub(super) fn read(text: &[u8]) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        #[serde(expecting = "an event or an undo")]
        struct Kind {
            undo: Option<IgnoredAny>,
            open: Option<IgnoredAny>,
            retract: Option<IgnoredAny>,
        }

        match serde_json::from_slice(text)? {
            Kind { undo: Some(_), .. } => serde_json::from_slice(text).map(Self::Undo),
            Kind { open: Some(_), .. } => serde_json::from_slice(text).map(Self::Open),
            Kind { retract: Some(_), .. } => serde_json::from_slice(text).map(Self::Retract),
            _ => serde_json::from_slice(text).map(Self::Roll),
        }
    }
}

impl Open {
    pub(super) fn new(open: u64, input: Input) -> Self {
        match input {
            Input::Roll(faces) => Self::Thrown { open, faces },
            Input::Answer(index) => {
                Self::Answered { open, option: NonZeroUsize::MIN.saturating_add(index) }
            }
        }
    }

    pub(super) fn number_and_input(self) -> (u64, Input) {
        match self {
            Self::Thrown { open, faces } => (open, Input::Roll(faces)),
            Self::Answered { open, option } => (open, Input::Answer(option.get() - 1)),
        }
    }
}

pub(super) fn write_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a record's lines have only text for keys") + "\n"
}
