//! Server-sent events. A stream is a cursor into the game's history, and not a queue, so a slow
//! reader costs no memory and misses nothing.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use ladders_store::internal::Tip;
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::timeout;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::event::{Event, Wording};
use super::extract::{InRoom, Query};
use super::state::GameState;
use crate::app::App;
use crate::hosted::HostedGame;
use crate::limits;
use crate::problem::Problem;
use crate::rooms::{Edition, Room};
use crate::throttle::{Client, Full, Place};

const KEEP_ALIVE: Duration = Duration::from_secs(10);

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_events))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Options {
    /// Only the rolls after this number. `Last-Event-ID` overrides it.
    after: Option<u64>,
    /// Also send `state` and `ping` events, and stay open after the last roll.
    #[serde(default)]
    state: bool,
}

/// Follow a game
///
/// Each roll is one unnamed event, with its number as the id. The stream ends after the last roll.
///
/// With `state=true`, a `state` event follows the rolls so far and then every change, and a `ping`
/// event comes after ten quiet seconds. Neither has an id.
///
/// If the store loses rolls, a `reset` event with the id 0 is followed by all the rolls that stand.
#[utoipa::path(get, path = "/v1/games/{id}/events",
    params(Options, Wording, ("Last-Event-ID" = Option<u64>, Header, description = "The last roll seen")),
    responses(
        (status = 200, description = "The events", body = String, content_type = "text/event-stream"),
        (status = 204, description = "The game has ended, and no roll is left to send")))]
async fn get_events(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    InRoom(room): InRoom,
    Query(options): Query<Options>,
    Query(wording): Query<Wording>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let sent = last_event_id(&headers)?.or(options.after).unwrap_or(0);
    let place = app.streams.take(client).map_err(|full| match full {
        Full::InAll => Problem::busy(format!("this node has {} streams open", limits::STREAMS)),
        Full::ForClient => {
            let detail = format!("an address may hold {} streams", limits::STREAMS_PER_ADDRESS);
            Problem::too_many("too_many_streams", detail)
        }
    })?;
    let mut changes = room.watch();
    changes.mark_changed();
    let look = |hosted: &HostedGame, edition| {
        (hosted.has_ended() && sent >= hosted.next_roll() - 1, edition)
    };
    let (nothing_left, edition) = room.read_edition(look).await?;
    if nothing_left && !options.state {
        // It is what stops a browser from reconnecting.
        return Ok(StatusCode::NO_CONTENT.into_response());
    }

    let cursor = Cursor {
        sent,
        edition,
        wording,
        wants_state: options.state,
        has_game: false,
        is_done: false,
    };
    let feed = Feed { room, changes, cursor, _place: place };
    let chunks = stream::unfold(feed, async |mut feed| Some((feed.next().await?, feed)));
    // Some proxies and clients wait for the first byte of a body before they pass on its head.
    let chunks = stream::iter([Bytes::from(":\n\n")]).chain(chunks.flat_map(stream::iter));
    let chunks = chunks.take_until(app.shutdown.clone().cancelled_owned()).map(Ok::<_, Infallible>);
    let unbuffered = [("x-accel-buffering", "no")];
    Ok(([(CONTENT_TYPE, "text/event-stream")], unbuffered, Body::from_stream(chunks))
        .into_response())
}

fn last_event_id(headers: &HeaderMap) -> Result<Option<u64>, Problem> {
    let Some(id) = headers.get("last-event-id").filter(|id| !id.is_empty()) else {
        return Ok(None);
    };
    let number = id.to_str().ok().and_then(|id| id.parse().ok());
    let not_a_number =
        || Problem::malformed(format!("Last-Event-ID is {id:?}, not a roll's number"));
    number.map(Some).ok_or_else(not_a_number)
}

struct Feed {
    room: Arc<Room>,
    changes: watch::Receiver<Tip>,
    cursor: Cursor,
    _place: Place,
}

struct Cursor {
    /// The number of the last roll that the client has.
    sent: u64,
    edition: Edition,
    wording: Wording,
    wants_state: bool,
    has_game: bool,
    is_done: bool,
}

impl Feed {
    /// The next events, or `None` at the end of the stream.
    async fn next(&mut self) -> Option<Vec<Bytes>> {
        while !self.cursor.is_done {
            if timeout(KEEP_ALIVE, self.changes.changed()).await.is_err() {
                // A page cannot see a comment, and a plain client expects only rolls.
                let ping =
                    if self.cursor.wants_state { "event: ping\ndata: {}\n\n" } else { ":\n\n" };
                return Some(vec![ping.into()]);
            }
            let Self { room, cursor, .. } = self;
            let (pieces, has_more) =
                room.peek(|hosted, edition| cursor.advance(room, hosted, edition)).await?;
            if has_more {
                self.changes.mark_changed();
            }
            if pieces.iter().any(|piece| !piece.is_empty()) {
                return Some(pieces);
            }
        }
        None
    }
}

impl Cursor {
    /// Some of what the client lacks, and whether there is more.
    fn advance(
        &mut self,
        room: &Room,
        hosted: &HostedGame,
        edition: Edition,
    ) -> (Vec<Bytes>, bool) {
        let mut text = Vec::new();
        if self.edition != edition {
            text.extend(b"event: reset\nid: 0\ndata: {}\n\n");
            (self.sent, self.edition) = (0, edition);
        }
        while let Some(event) = Event::of(hosted, self.sent.saturating_add(1), self.wording) {
            if text.len() >= limits::PIECE_BYTES {
                return (vec![text.into()], true);
            }
            self.sent += 1;
            text.extend(format!("id: {}\ndata: ", self.sent).as_bytes());
            event.write_to(&mut text);
            text.extend(b"\n\n");
        }
        if !self.wants_state {
            self.is_done = hosted.has_ended();
            return (vec![text.into()], false);
        }
        let state = GameState::of(room, hosted);
        let state = if self.has_game { state.without_game() } else { state };
        self.has_game = true;
        text.extend(b"event: state\ndata: ");
        ([vec![text.into()], state.pieces(), vec!["\n\n".into()]].concat(), false)
    }
}
