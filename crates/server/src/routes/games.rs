//! Creating, joining, starting and reading a game, and its rematch.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, LOCATION};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{Bearer, GameField, InRoom, JsonBody};
use super::state::GameState;
use crate::app::App;
use crate::hosted::{Fact, HostedGame, Seat, Setup};
use crate::limits;
use crate::problem::Problem;
use crate::secret::{GameId, new_token};
use crate::throttle::Client;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_game))
        .routes(routes!(get_game))
        .routes(routes!(join_game))
        .routes(routes!(start_game))
        .routes(routes!(get_record))
        .routes(routes!(rematch))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewGame {
    #[serde(default)]
    game: GameField,
    /// How long a player has for a roll before the server makes it. Without it, there is no timer.
    #[schema(minimum = 1, maximum = 86_400)]
    turn_seconds: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct CreatedGame {
    id: String,
    /// It starts the game and adds bots. It is shown only here.
    host_token: String,
}

/// Create a game
#[utoipa::path(post, path = "/v1/games", request_body = NewGame,
    responses((status = 201, description = "The game is in its lobby", body = CreatedGame)))]
async fn create_game(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    JsonBody(NewGame { game, turn_seconds }): JsonBody<NewGame>,
) -> Result<impl IntoResponse, Problem> {
    app.new_games.check(client)?;
    if let Some(seconds) = turn_seconds.filter(|it| !(1..=limits::TURN_SECONDS).contains(it)) {
        let detail =
            format!("turn_seconds is {seconds}, but must be 1 to {}", limits::TURN_SECONDS);
        return Err(Problem::invalid("invalid_request", detail));
    }
    let game = spawn_blocking(move || game.read()).await.map_err(Problem::internal)??;
    let variant = app.rulebook.variant(&game)?;
    let (id, (host_token, host)) = (GameId::random()?, new_token()?);
    let (policies, max_rolls) = (variant.policies(), app.settings.max_rolls);
    let setup = Setup { game, policies, host, turn_seconds, max_rolls };
    app.rooms.get(id.clone()).create(vec![Fact::Created(Box::new(setup))]).await?;

    let location = [(LOCATION, format!("/v1/games/{id}"))];
    Ok((StatusCode::CREATED, location, Json(CreatedGame { id: id.to_string(), host_token })))
}

/// Get a game's state
#[utoipa::path(get, path = "/v1/games/{id}",
    responses((status = 200, description = "The state", body = GameState)))]
async fn get_game(InRoom(room): InRoom) -> Result<Json<GameState>, Problem> {
    room.read(|hosted| GameState::of(&room, hosted)).await.map(Json)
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
#[utoipa::path(post, path = "/v1/games/{id}/players", request_body = NewPlayer,
    security((), ("token" = [])),
    responses((status = 201, description = "The seat is taken", body = JoinedPlayer)))]
async fn join_game(
    InRoom(room): InRoom,
    Bearer(bearer): Bearer,
    JsonBody(NewPlayer { name, bot }): JsonBody<NewPlayer>,
) -> Result<impl IntoResponse, Problem> {
    let (token, hash) = (!bot).then(new_token).transpose()?.unzip();
    let seat = Seat { name: name.trim().to_owned(), token: hash };
    room.update(|hosted| hosted.join(&seat, bearer.as_ref()), |_| ()).await?;
    Ok((StatusCode::CREATED, Json(JoinedPlayer { name: seat.name, token })))
}

/// Start a game
///
/// Only the host may. Seats are in the order of joining. Starting again changes nothing.
#[utoipa::path(post, path = "/v1/games/{id}/start", security(("token" = [])),
    responses((status = 200, description = "The state", body = GameState)))]
async fn start_game(
    InRoom(room): InRoom,
    Bearer(token): Bearer,
) -> Result<Json<GameState>, Problem> {
    let state = |hosted: &HostedGame| GameState::of(&room, hosted);
    Ok(Json(room.update(|hosted| hosted.start(token.as_ref()), state).await?.1))
}

/// Get a game's record, as `ladders replay` reads it
#[utoipa::path(get, path = "/v1/games/{id}/record",
    responses((status = 200, description = "JSON Lines", body = String, content_type = "application/jsonl")))]
async fn get_record(InRoom(room): InRoom) -> Result<impl IntoResponse, Problem> {
    let record = room.read(|hosted| {
        let record = hosted.game()?.record();
        Some(record.map(|record| record.with_looks_of(&hosted.setup().game)))
    });
    let not_started = || Problem::conflict("not_started", "a record begins when its game starts");
    let record = record.await?.ok_or_else(not_started)?.map_err(Problem::internal)?;
    let text = spawn_blocking(move || record.to_string()).await.map_err(Problem::internal)?;
    Ok(([(CONTENT_TYPE, "application/jsonl")], text))
}

#[derive(Serialize, ToSchema)]
struct Rematch {
    /// The new game, which has started. Every token of the old one works in it.
    id: String,
}

/// Play again
///
/// Once a game has ended, any player or the host may ask. All who do get the same new game.
#[utoipa::path(post, path = "/v1/games/{id}/rematch", security(("token" = [])),
    responses(
        (status = 201, description = "This request made the rematch", body = Rematch),
        (status = 200, description = "An earlier request made it", body = Rematch)))]
async fn rematch(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    InRoom(room): InRoom,
    Bearer(token): Bearer,
) -> Result<impl IntoResponse, Problem> {
    let look =
        |hosted: &HostedGame| (hosted.rematch_facts(token.as_ref()), hosted.rematch().is_some());
    let (facts, exists) = room.read(look).await?;
    let (facts, id) = (facts?, room.id().of_rematch());
    if !exists {
        app.new_games.check(client)?;
        // The new game comes first, so that a crash cannot leave a link to nothing.
        app.rooms.get(id.clone()).create(facts).await?;
    }
    let link = |hosted: &HostedGame| match hosted.rematch() {
        None => Ok(vec![Fact::Rematch(id.clone())]),
        Some(_) => Ok(Vec::new()),
    };
    let (is_new, ()) = room.update(link, |_| ()).await?;
    let status = if is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, Json(Rematch { id: id.to_string() })))
}
