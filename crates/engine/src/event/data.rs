//! The serialised form of an event.
//!
//! A binary format, such as postcard, may be unable to leave a field out. So in those an event has
//! a fixed list of fields, which does not include notes.

use std::sync::Arc;

use ladders_dice::Roll;
use ladders_dice::internal::with_blanks;
use ladders_rules::{Note, Reason};
use serde::ser::{self, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Displaced, TurnResult, for_the_plain_fields};

impl Serialize for TurnResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_notes = !self.notes().is_empty();
        if has_notes && !serializer.is_human_readable() {
            let advice = "an event with notes needs a human-readable format, such as JSON";
            return Err(ser::Error::custom(advice));
        }
        let mut event = serializer.serialize_struct("TurnResult", 13 + usize::from(has_notes))?;
        macro_rules! write_each {
            ($($field:ident)+) => { $(event.serialize_field(stringify!($field), &self.$field)?;)+ };
        }
        for_the_plain_fields!(write_each);
        if has_notes {
            event.serialize_field("notes", self.notes())?;
        }
        event.end()
    }
}

macro_rules! event_data {
    ($name:ident $(#[$notes:meta])?) => {
        #[derive(Deserialize)]
        #[serde(rename = "TurnResult", expecting = "struct TurnResult")]
        struct $name {
            number: u64,
            player: Arc<str>,
            #[serde(deserialize_with = "with_blanks::deserialize")]
            faces: Roll,
            from: u32,
            landed: Option<u32>,
            to: u32,
            reason: Reason,
            bounced: bool,
            rolls_again: bool,
            loses_turn: bool,
            displaced: Box<[Displaced]>,
            passed_over: Box<[Arc<str>]>,
            next: Option<Arc<str>>,
            $(#[$notes])?
            notes: Vec<Note>,
        }
    };
}

event_data!(Readable #[serde(default)]);
event_data!(Compact #[serde(skip)]);

impl<'de> Deserialize<'de> for TurnResult {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        macro_rules! read_each {
            ($($field:ident)+) => {
                if deserializer.is_human_readable() {
                    let Readable { $($field,)+ notes } = Readable::deserialize(deserializer)?;
                    Ok(Self { $($field,)+ notes: notes.into() })
                } else {
                    let Compact { $($field,)+ notes } = Compact::deserialize(deserializer)?;
                    Ok(Self { $($field,)+ notes: notes.into() })
                }
            };
        }
        for_the_plain_fields!(read_each)
    }
}
