//! Taking a seat, and giving one up.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{Bearer, InRoom, JsonBody, Keyed, Path};
use super::openapi::IdempotencyKey;
use crate::hosted::Seat;
use crate::problem::Problem;
use crate::secret::TokenHash;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(join_game)).routes(routes!(leave_game))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPlayer {
    name: String,
    /// The server rolls for a bot. Only the host may add one.
    #[serde(default)]
    bot: bool,
}

#[derive(Serialize, ToSchema)]
struct JoinedPlayer {
    /// The name as the game has it, trimmed.
    name: String,
    /// It rolls for this seat, and is shown only here. A bot has none.
    #[schema(required = true)]
    token: Option<String>,
}

/// Take a seat, or give one to a bot
#[utoipa::path(post, path = "/v1/games/{id}/players", request_body = NewPlayer, params(IdempotencyKey),
    security((), ("token" = [])),
    responses((status = 201, description = "The seat is taken", body = JoinedPlayer)))]
async fn join_game(
    InRoom(room): InRoom,
    Bearer(bearer): Bearer,
    Keyed(seed): Keyed,
    JsonBody(NewPlayer { name, bot }): JsonBody<NewPlayer>,
) -> Result<impl IntoResponse, Problem> {
    let token = (!bot).then(|| seed.player_token(room.id()));
    let (hash, key) = (token.as_deref().map(TokenHash::of), seed.join_key(room.id()));
    let seat = Seat { name: name.trim().to_owned(), token: hash, key };
    room.update(|hosted| hosted.join(&seat, bearer.as_ref()), |_| ()).await?;
    Ok((StatusCode::CREATED, Json(JoinedPlayer { name: seat.name, token })))
}

/// Give up a seat
///
/// The host or that player may. In the lobby the seat goes, and later a bot takes it over.
#[utoipa::path(delete, path = "/v1/games/{id}/players/{name}", security(("token" = [])),
    params(("name" = String, Path, description = "The player's name")),
    responses((status = 204, description = "The player has left")))]
async fn leave_game(
    InRoom(room): InRoom,
    Path((_, name)): Path<(String, String)>,
    Bearer(token): Bearer,
) -> Result<StatusCode, Problem> {
    room.update(|hosted| hosted.leave(name.trim(), token.as_ref()), |_| ()).await?;
    Ok(StatusCode::NO_CONTENT)
}
