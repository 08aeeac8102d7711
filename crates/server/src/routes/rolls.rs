//! Rolling.

use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{Bearer, InRoom};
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
        (status = 201, description = "This request made the roll", body = Event),
        (status = 200, description = "An earlier request or the timer made it", body = Event)))]
async fn roll(
    InRoom(room): InRoom,
    path: Result<Path<(String, u64)>, PathRejection>,
    Bearer(token): Bearer,
) -> Result<impl IntoResponse, Problem> {
    let Path((_, number)) = path.map_err(|error| Problem::malformed(error.body_text()))?;
    let decide =
        |hosted: &HostedGame| hosted.roll(number, token.as_ref(), &mut system_dice(hosted));
    let (is_new, event) = room.update(decide, |hosted| hosted.event(number).cloned()).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(event)))
}

/// One roll and all that it did.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes the engine's event, and a test compares the two")]
struct Event {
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
}

/// A rival that a roll moved.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes a part of the engine's event")]
struct Displaced {
    player: String,
    from: u32,
    to: u32,
}
