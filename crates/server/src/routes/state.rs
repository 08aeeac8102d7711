//! A game as clients see it.

use std::collections::BTreeMap;
use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::{Serialize, Serializer};
use serde_json::Value;
use utoipa::ToSchema;

use super::question::OpenQuestion;
use crate::clock;
use crate::hosted::{Abandonment, HostedGame, Status, StoredGame};
use crate::rooms::Room;

/// A game as it stands.
#[derive(Serialize, ToSchema)]
#[schema(as = State)]
pub(super) struct GameState {
    id: String,
    status: Status,
    /// The number of the next roll, from 1.
    next_roll: u64,
    /// Who rolls next, while the game is being played.
    #[schema(required = true)]
    current_player: Option<String>,
    /// In the order of their seats.
    players: Vec<Player>,
    /// The cell of each player.
    #[serde(serialize_with = "in_order")]
    #[schema(value_type = HashMap<String, u32>)]
    positions: Vec<(String, u32)>,
    /// How many turns each player has still to lose.
    #[serde(serialize_with = "in_order")]
    #[schema(value_type = HashMap<String, u32>)]
    owed_turns: Vec<(String, u32)>,
    /// From the start on, each counter's value, or its value for each player.
    #[schema(value_type = HashMap<String, Value>)]
    counters: BTreeMap<String, Value>,
    /// What the next roll waits for.
    #[schema(required = true)]
    question: Option<OpenQuestion>,
    /// The first to finish, even while a ranked game goes on.
    #[schema(required = true)]
    winner: Option<String>,
    /// The finishers in order.
    ranking: Vec<String>,
    #[schema(required = true)]
    turn_seconds: Option<u32>,
    /// How long until the server rolls for the person whose turn it is.
    #[schema(required = true)]
    seconds_left: Option<f64>,
    #[schema(required = true)]
    abandoned_because: Option<Abandonment>,
    /// The id of the next game at this table.
    #[schema(required = true)]
    rematch: Option<String>,
    /// The id of the game before it.
    #[schema(required = true)]
    rematch_of: Option<String>,
    /// The people who have not yet come to this rematch. Their timer does not run.
    waiting_for: Vec<String>,
    #[schema(required = true)]
    idle_rounds: Option<u32>,
    /// The canonical game file. On a stream, only the first state has it.
    #[serde(skip_serializing_if = "is_sent_apart")]
    #[schema(value_type = Option<Object>)]
    game: Option<StoredGame>,
}

#[derive(Serialize, ToSchema)]
struct Player {
    name: String,
    bot: bool,
}

impl GameState {
    pub(super) fn of(room: &Room, hosted: &HostedGame) -> Self {
        let ranking = hosted.game().map(|game| game.ranking()).unwrap_or_default();
        let owed = |seat: usize| hosted.game().map_or(0, |game| game.owed_turns()[seat].into());
        let players = hosted.seats().iter();
        Self {
            id: room.id().to_string(),
            status: hosted.status(),
            next_roll: hosted.next_roll(),
            current_player: hosted.current().map(|seat| seat.name.clone()),
            players: players.map(|it| Player { name: it.name.clone(), bot: it.is_bot() }).collect(),
            positions: hosted.positions().map(|(seat, cell)| (seat.name.clone(), cell)).collect(),
            owed_turns: (hosted.seating().names().into_iter().enumerate())
                .map(|(seat, name)| (name.to_owned(), owed(seat)))
                .collect(),
            counters: counters(hosted),
            question: OpenQuestion::of(hosted),
            winner: ranking.first().map(|&name| name.to_owned()),
            ranking: ranking.into_iter().map(str::to_owned).collect(),
            turn_seconds: hosted.setup().turn_seconds,
            seconds_left: hosted.time_left(clock::now()).map(|left| left.as_millis() as f64 / 1e3),
            abandoned_because: hosted.abandoned(),
            rematch: hosted.rematch().map(ToString::to_string),
            rematch_of: hosted.setup().rematch_of.as_ref().map(ToString::to_string),
            waiting_for: hosted.seating().awaited().to_vec(),
            idle_rounds: hosted.setup().idle_rounds,
            game: Some(hosted.setup().game.clone()),
        }
    }

    pub(super) fn without_game(self) -> Self {
        Self { game: None, ..self }
    }

    /// The JSON, in pieces. The game file may be large, so all readers share its bytes.
    pub(super) fn pieces(&self) -> Vec<Bytes> {
        let mut json = serde_json::to_vec(self).expect("a state has only text for keys");
        let Some(game) = &self.game else { return vec![json.into()] };
        json.pop();
        json.extend(br#","game":"#);
        vec![json.into(), game.json(), Bytes::from_static(b"}")]
    }
}

impl IntoResponse for GameState {
    fn into_response(self) -> Response {
        let pieces = self.pieces();
        let length = pieces.iter().map(Bytes::len).sum::<usize>();
        let body = Body::from_stream(stream::iter(pieces.into_iter().map(Ok::<_, Infallible>)));
        ([(CONTENT_TYPE, "application/json")], [(CONTENT_LENGTH, length)], body).into_response()
    }
}

/// See [`GameState::pieces`].
fn is_sent_apart(_: &Option<StoredGame>) -> bool {
    true
}

fn counters(hosted: &HostedGame) -> BTreeMap<String, Value> {
    let Some(game) = hosted.game() else { return BTreeMap::new() };
    let shared = game.counters(None).into_iter();
    let mut counters: BTreeMap<_, Value> =
        shared.map(|(name, value)| (name.to_owned(), value.into())).collect();
    for (seat, player) in hosted.seats().iter().enumerate() {
        for (name, value) in game.counters(Some(seat)) {
            counters.entry(name.to_owned()).or_default()[&player.name] = value.into();
        }
    }
    counters
}

fn in_order<S: Serializer>(by_player: &[(String, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(by_player.iter().map(|(name, value)| (name, value)))
}
