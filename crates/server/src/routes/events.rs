//! Server-sent events. A stream is a cursor into the game's history, and not a queue, so a slow
//! reader costs no memory and misses nothing.

use std::convert::Infallible;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::timeout;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{InRoom, Query};
use super::state::GameState;
use crate::app::App;
use crate::hosted::HostedGame;
use crate::limits;
use crate::problem::Problem;
use crate::rooms::Room;
use crate::throttle::{Client, Full, Place};

const KEEP_ALIVE: Duration = Duration::from_secs(10);
const ROLLS_AT_ONCE: usize = 200;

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
#[utoipa::path(get, path = "/v1/games/{id}/events",
    params(Options, ("Last-Event-ID" = Option<u64>, Header, description = "The last roll seen")),
    responses(
        (status = 200, description = "The events", body = String, content_type = "text/event-stream"),
        (status = 204, description = "The game has ended, and no roll is left to send")))]
async fn get_events(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    InRoom(room): InRoom,
    Query(options): Query<Options>,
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
    let nothing_left =
        room.read(|hosted| hosted.has_ended() && sent >= hosted.next_roll() - 1).await?;
    if nothing_left && !options.state {
        // It is what stops a browser from reconnecting.
        return Ok(StatusCode::NO_CONTENT.into_response());
    }

    let cursor = Cursor { sent, wants_state: options.state, has_game: false, is_done: false };
    let feed = Feed { room, changes, cursor, _place: place };
    let chunks = stream::unfold(feed, async |mut feed| Some((feed.next().await?, feed)));
    // Some proxies and clients wait for the first byte of a body before they pass on its head.
    let chunks = stream::iter([":\n\n".to_owned()]).chain(chunks);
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
    changes: watch::Receiver<u32>,
    cursor: Cursor,
    _place: Place,
}

struct Cursor {
    /// The number of the last roll that the client has.
    sent: u64,
    wants_state: bool,
    has_game: bool,
    is_done: bool,
}

impl Feed {
    /// The next events, or `None` at the end of the stream.
    async fn next(&mut self) -> Option<String> {
        while !self.cursor.is_done {
            if timeout(KEEP_ALIVE, self.changes.changed()).await.is_err() {
                // A page cannot see a comment, and a plain client expects only rolls.
                let ping =
                    if self.cursor.wants_state { "event: ping\ndata: {}\n\n" } else { ":\n\n" };
                return Some(ping.to_owned());
            }
            let Self { room, cursor, .. } = self;
            let (text, has_more) = room.peek(|hosted| cursor.advance(room, hosted)).await?;
            if has_more {
                self.changes.mark_changed();
            }
            if !text.is_empty() {
                return Some(text);
            }
        }
        None
    }
}

impl Cursor {
    /// Some of what the client lacks, and whether there is more.
    fn advance(&mut self, room: &Room, hosted: &HostedGame) -> (String, bool) {
        let mut text = String::new();
        let unsent = usize::try_from(self.sent).ok().and_then(|sent| hosted.history().get(sent..));
        let unsent = unsent.unwrap_or_default();
        for event in unsent.iter().take(ROLLS_AT_ONCE) {
            self.sent = event.number();
            write_event(&mut text, format_args!("id: {}", self.sent), event);
        }
        if unsent.len() > ROLLS_AT_ONCE {
            return (text, true);
        }
        if self.wants_state {
            let state = GameState::of(room, hosted);
            let state = if self.has_game { state.without_game() } else { state };
            write_event(&mut text, format_args!("event: state"), &state);
            self.has_game = true;
        } else {
            self.is_done = hosted.has_ended();
        }
        (text, false)
    }
}

/// JSON escapes line breaks, so no name can end an event early.
fn write_event(text: &mut String, field: std::fmt::Arguments<'_>, data: &impl Serialize) {
    let data = serde_json::to_string(data).expect("events and states have only text for keys");
    write!(text, "{field}\ndata: {data}\n\n").expect("writing to a string cannot fail");
}
