//! Rolling.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use utoipa_axum::routes;

use super::Routes;
use super::event::{Event, EventSchema};
use super::extract::{Bearer, InRoom, Path};
use crate::hosted::HostedGame;
use crate::problem::Problem;
use crate::rooms::system_dice;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(roll))
}

/// Roll
///
/// The next number, from the current player, rolls. A number that has been rolled for the same
/// player gives that event again, so a request can always be repeated. All else is a 409 with
/// `next_roll`.
#[utoipa::path(put, path = "/v1/games/{id}/rolls/{number}", security(("token" = [])),
    params(("number" = u64, Path, description = "The number of the roll, from 1")),
    responses(
        (status = 201, description = "This request made the roll", body = EventSchema),
        (status = 200, description = "An earlier request or the timer made it", body = EventSchema)))]
async fn roll(
    InRoom(room): InRoom,
    Path((_, number)): Path<(String, u64)>,
    Bearer(token): Bearer,
) -> Result<impl IntoResponse, Problem> {
    let decide =
        |hosted: &HostedGame| hosted.roll(number, token.as_ref(), &mut system_dice(hosted));
    let (is_new, event) =
        room.update(decide, |hosted| Json(Event::of(hosted, number)).into_response()).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, event))
}
