//! Rolling, and answering the questions of a roll.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::event::{Event, EventSchema, Wording};
use super::extract::{Bearer, InRoom, JsonBody, Path, Query};
use super::question::OpenQuestion;
use crate::hosted::{Answer, Decision, HostedGame};
use crate::problem::Problem;
use crate::rooms::{Room, system_dice};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(roll)).routes(routes!(answer))
}

#[derive(Serialize, ToSchema)]
struct Waiting {
    question: OpenQuestion,
}

/// Roll
///
/// The next number, from the current player, rolls. A number that has been rolled for the same
/// player gives that event again, so a request can always be repeated. All else is a 409 with
/// `next_roll`.
#[utoipa::path(put, path = "/v1/games/{id}/rolls/{number}", security(("token" = [])),
    params(("number" = u64, Path, description = "The number of the roll, from 1"), Wording),
    responses(
        (status = 201, description = "This request made the roll", body = EventSchema),
        (status = 200, description = "An earlier request or the timer made it", body = EventSchema),
        (status = 202, description = "The roll waits for an answer", body = Waiting)))]
async fn roll(
    InRoom(room): InRoom,
    Path((_, number)): Path<(String, u64)>,
    Query(wording): Query<Wording>,
    Bearer(token): Bearer,
) -> Result<Response, Problem> {
    let decide =
        |hosted: &HostedGame| hosted.roll(number, token.as_ref(), &mut system_dice(hosted));
    play(&room, number, wording, decide).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewAnswer {
    /// One of the question's options, from 1.
    #[schema(minimum = 1)]
    option: usize,
}

/// Answer a question
///
/// Only the player who is asked may. The same option again gives the roll as it stands, so a
/// request can always be repeated. Another option, player or question is a 409 with `next_roll`.
#[utoipa::path(put, path = "/v1/games/{id}/rolls/{number}/answers/{index}", request_body = NewAnswer,
    security(("token" = [])),
    params(
        ("number" = u64, Path, description = "The question's `roll`"),
        ("index" = usize, Path, description = "The question's `index`"),
        Wording),
    responses(
        (status = 201, description = "This request completed the roll", body = EventSchema),
        (status = 200, description = "The roll was complete, with this answer", body = EventSchema),
        (status = 202, description = "The roll waits for another answer", body = Waiting)))]
async fn answer(
    InRoom(room): InRoom,
    Path((_, roll, index)): Path<(String, u64, usize)>,
    Query(wording): Query<Wording>,
    Bearer(token): Bearer,
    JsonBody(NewAnswer { option }): JsonBody<NewAnswer>,
) -> Result<Response, Problem> {
    let answer = Answer { roll, index, option };
    let decide =
        |hosted: &HostedGame| hosted.answer(answer, token.as_ref(), &mut system_dice(hosted));
    play(&room, roll, wording, decide).await
}

/// Stores what `decide` gives, and tells how the roll with this `number` then stands.
async fn play(
    room: &Room,
    number: u64,
    wording: Wording,
    decide: impl Fn(&HostedGame) -> Decision,
) -> Result<Response, Problem> {
    let tell = |hosted: &HostedGame| match Event::of(hosted, number, wording) {
        Some(event) => Some(Json(event).into_response()),
        None => OpenQuestion::of(hosted)
            .map(|question| (StatusCode::ACCEPTED, Json(Waiting { question })).into_response()),
    };
    let (is_new, response) = room.update(decide, tell).await?;
    let mut response = response.ok_or_else(|| Problem::internal("an open roll has no question"))?;
    if is_new && response.status() == StatusCode::OK {
        *response.status_mut() = StatusCode::CREATED;
    }
    Ok(response)
}
