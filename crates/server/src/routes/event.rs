//! A roll as clients see it.

use ladders_engine::TurnResult;
use serde::Serialize;
use utoipa::ToSchema;

use crate::hosted::{By, HostedGame};

#[derive(Serialize)]
pub(super) struct Event<'a> {
    #[serde(flatten)]
    turn: &'a TurnResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<By>,
}

impl<'a> Event<'a> {
    /// The roll with this `number`, from 1.
    pub(super) fn of(hosted: &'a HostedGame, number: u64) -> Option<Self> {
        Some(Self { turn: hosted.event(number)?, by: hosted.maker_of(number) })
    }

    /// JSON escapes line breaks, so it is one line whatever the names in it.
    pub(super) fn write_to(&self, bytes: &mut Vec<u8>) {
        serde_json::to_writer(bytes, self).expect("an event has only text for keys");
    }
}

/// One roll and all that it did.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes the engine's event, and a test compares the two")]
#[schema(as = Event)]
pub(super) struct EventSchema {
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
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes a part of the engine's event")]
struct Displaced {
    player: String,
    from: u32,
    to: u32,
}
