//! A game's record. It is sent piece by piece, so a slow reader costs no memory.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use utoipa_axum::routes;

use super::Routes;
use super::event::{Event, Wording};
use super::extract::InRoom;
use crate::hosted::HostedGame;
use crate::limits;
use crate::problem::Problem;
use crate::rooms::{Edition, Room};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_record))
}

/// Get a game's record, as `ladders replay` reads it
#[utoipa::path(get, path = "/v1/games/{id}/record",
    responses((status = 200, description = "JSON Lines", body = String, content_type = "application/jsonl")))]
async fn get_record(InRoom(room): InRoom) -> Result<impl IntoResponse, Problem> {
    let begin = |hosted: &HostedGame, edition| {
        Ok::<_, Problem>((hosted.record_header()?, hosted.next_roll(), edition))
    };
    let (header, end, edition) = room.read_edition(begin).await??;
    let rolls = stream::try_unfold(Download { room, edition, next: 1, end }, Download::piece);
    let body = Body::from_stream(stream::iter([Ok(header)]).chain(rolls));
    Ok(([(CONTENT_TYPE, "application/jsonl")], body))
}

struct Download {
    room: Arc<Room>,
    edition: Edition,
    /// The numbers of the next roll to send, and of the first that came after the request.
    next: u64,
    end: u64,
}

impl Download {
    /// If the game is erased or its rolls are replaced, the download fails, and is not cut short.
    async fn piece(mut self) -> Result<Option<(Bytes, Self)>, Problem> {
        if self.next == self.end {
            return Ok(None);
        }
        let Self { room, edition, next, end } = &mut self;
        let write = |hosted: &HostedGame, current| {
            let mut lines = Vec::new();
            while *next < *end && lines.len() < limits::PIECE_BYTES {
                let event =
                    Event::of(hosted, *next, Wording::default()).filter(|_| current == *edition)?;
                event.write_to(&mut lines);
                lines.push(b'\n');
                *next += 1;
            }
            Some(lines)
        };
        let lines = room.peek(write).await.flatten().ok_or_else(Problem::unknown_game)?;
        Ok(Some((lines.into(), self)))
    }
}
