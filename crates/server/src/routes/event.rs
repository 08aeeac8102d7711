//! A roll as clients see it.

use ladders_engine::TurnResult;
use ladders_rules::Note;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::hosted::{By, HostedGame};

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Wording {
    /// Give each event its `sentence`.
    #[serde(default)]
    sentences: bool,
}

#[derive(Serialize)]
pub(super) struct Event<'a> {
    #[serde(flatten)]
    turn: &'a TurnResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<By>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sentence: Option<String>,
}

impl<'a> Event<'a> {
    /// The roll with this `number`, from 1.
    pub(super) fn of(hosted: &'a HostedGame, number: u64, wording: Wording) -> Option<Self> {
        let sentence =
            hosted.game().filter(|_| wording.sentences).and_then(|game| game.sentence(number));
        Some(Self { turn: hosted.event(number)?, by: hosted.maker_of(number), sentence })
    }

    /// JSON escapes line breaks, so it is one line whatever the names in it.
    pub(super) fn write_to(&self, bytes: &mut Vec<u8>) {
        serde_json::to_writer(bytes, self).expect("an event has only text for keys");
    }
}

/// One roll and all that it did.
#[derive(Serialize, ToSchema)]
#[schema(as = FullEvent)]
pub(super) struct EventSchema {
    #[serde(flatten)]
    event: CommonFields,
    /// What house rules did, in order. It is absent if they did nothing.
    #[schema(required = false, value_type = Vec<Object>)]
    notes: Vec<Note>,
    /// The roll in words, with `sentences=true`.
    #[schema(required = false)]
    sentence: String,
}

// It describes the engine's event, and a test compares the two.
/// What every event has.
#[derive(Serialize, ToSchema)]
#[schema(as = Event)]
struct CommonFields {
    number: u64,
    player: String,
    faces: Vec<u32>,
    /// The pawn's cell before the roll.
    from: u32,
    /// The cell that the roll reached, before any jump.
    #[schema(required = true)]
    landed: Option<u32>,
    /// The cell where the pawn rests.
    to: u32,
    /// `forfeit`, `no_move`, `win`, `snake`, `ladder` or `moved`.
    reason: String,
    bounced: bool,
    rolls_again: bool,
    loses_turn: bool,
    displaced: Vec<Displaced>,
    /// The players who spent a lost turn before the next roll.
    passed_over: Vec<String>,
    /// Who rolls next, unless the roll ended the game.
    #[schema(required = true)]
    next: Option<String>,
    /// Only the rolls that release 0.1.0 stored lack it.
    by: By,
}

/// A rival that a roll moved.
#[derive(Serialize, ToSchema)]
struct Displaced {
    player: String,
    from: u32,
    to: u32,
}
