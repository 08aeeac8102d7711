//! Creating, reading, starting, ending and erasing a game, and its rematch.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{Bearer, GameField, InRoom, JsonBody, Keyed, RawBody, read_json};
use super::openapi::IdempotencyKey;
use super::state::GameState;
use crate::app::App;
use crate::hosted::{Fact, HostedGame, Setup, StoredGame};
use crate::limits;
use crate::problem::Problem;
use crate::secret::TokenHash;
use crate::throttle::Client;
use crate::workers::Lane;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_game))
        .routes(routes!(get_game, erase_game))
        .routes(routes!(start_game))
        .routes(routes!(end_game))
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
    /// The game is abandoned after this many rounds in which no person rolled.
    #[schema(minimum = 1)]
    idle_rounds: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct CreatedGame {
    id: String,
    /// It starts, ends and erases the game, and adds and removes seats. It is shown only here.
    host_token: String,
}

/// Create a game
#[utoipa::path(post, path = "/v1/games", request_body = NewGame, params(IdempotencyKey),
    responses((status = 201, description = "The game is in its lobby", body = CreatedGame)))]
async fn create_game(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    Keyed(seed): Keyed,
    JsonBody(NewGame { game, turn_seconds, idle_rounds }): JsonBody<NewGame>,
) -> Result<impl IntoResponse, Problem> {
    app.new_games.check(client)?;
    check_range("turn_seconds", turn_seconds, limits::TURN_SECONDS)?;
    check_range("idle_rounds", idle_rounds, u32::MAX)?;
    let (is_large, rulebook) = (game.is_large(), Arc::clone(&app.rulebook));
    let read = move || {
        let game = game.read()?;
        Ok((rulebook.variant(&game)?.policies(), StoredGame::from(game)))
    };
    let (policies, game) = if is_large {
        app.workers.run(Lane::Upload, client, read).await?
    } else {
        spawn_blocking(read).await.map_err(Problem::internal)??
    };
    let (id, host_token, max_rolls) = (seed.game_id(), seed.host_token(), app.settings.max_rolls);
    let (host, asked) = (TokenHash::of(&host_token), (game.json(), turn_seconds, idle_rounds));
    let setup =
        Setup { game, policies, host, turn_seconds, max_rolls, idle_rounds, rematch_of: None };
    let is_as_asked = |hosted: &HostedGame| {
        let stored = hosted.setup();
        (stored.game.json(), stored.turn_seconds, stored.idle_rounds) == asked
    };
    let room = app.rooms.get(id.clone());
    if !room.create(vec![Fact::Created(Box::new(setup))], is_as_asked).await? {
        return Err(Problem::key_reused());
    }
    let location = [(LOCATION, format!("/v1/games/{id}"))];
    Ok((StatusCode::CREATED, location, Json(CreatedGame { id: id.to_string(), host_token })))
}

fn check_range(field: &str, value: Option<u32>, most: u32) -> Result<(), Problem> {
    match value.filter(|value| !(1..=most).contains(value)) {
        Some(value) => {
            let detail = format!("{field} is {value}, but must be 1 to {most}");
            Err(Problem::invalid("invalid_request", detail))
        }
        None => Ok(()),
    }
}

/// Get a game's state
#[utoipa::path(get, path = "/v1/games/{id}",
    responses((status = 200, description = "The state", body = GameState)))]
async fn get_game(InRoom(room): InRoom) -> Result<GameState, Problem> {
    room.read(|hosted| GameState::of(&room, hosted)).await
}

/// Erase a game
///
/// Only the host may. Its streams close, on every node.
#[utoipa::path(delete, path = "/v1/games/{id}", security(("token" = [])),
    responses((status = 204, description = "The game is gone")))]
async fn erase_game(InRoom(room): InRoom, Bearer(token): Bearer) -> Result<StatusCode, Problem> {
    room.erase(|hosted| hosted.check_host(token.as_ref())).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
struct Start {
    /// Draw the order of the seats.
    #[serde(default)]
    shuffle: bool,
}

/// Start a game
///
/// Only the host may. Seats are in the order of joining, unless they are shuffled. Starting again
/// changes nothing.
#[utoipa::path(post, path = "/v1/games/{id}/start", request_body = Option<Start>,
    security(("token" = [])),
    responses((status = 200, description = "The state", body = GameState)))]
async fn start_game(
    InRoom(room): InRoom,
    Bearer(token): Bearer,
    RawBody(body): RawBody,
) -> Result<GameState, Problem> {
    // Clients of 0.1.0 may send any body, so only an object is read, and it may have other keys.
    let shuffle = body.trim_ascii_start().starts_with(b"{") && read_json::<Start>(&body)?.shuffle;
    let state = |hosted: &HostedGame| GameState::of(&room, hosted);
    Ok(room.update(|hosted| hosted.start(token.as_ref(), shuffle), state).await?.1)
}

/// End a game
///
/// Only the host may. The game is abandoned, and can still be read. Ending again changes nothing.
#[utoipa::path(post, path = "/v1/games/{id}/end", security(("token" = [])),
    responses((status = 200, description = "The state", body = GameState)))]
async fn end_game(InRoom(room): InRoom, Bearer(token): Bearer) -> Result<GameState, Problem> {
    let state = |hosted: &HostedGame| GameState::of(&room, hosted);
    Ok(room.update(|hosted| hosted.end(token.as_ref()), state).await?.1)
}

#[derive(Serialize, ToSchema)]
struct Rematch {
    /// The new game, which has started. Every token of the old one works in it.
    id: String,
}

/// Play again
///
/// Once a game has ended, any player or the host may ask. All who do get the same new game.
/// A person's timer does not run in it until they have asked too, or rolled.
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
    let look = |hosted: &HostedGame| {
        (hosted.rematch_facts(room.id(), token.as_ref()), hosted.rematch().is_some())
    };
    let (facts, exists) = room.read(look).await?;
    let (facts, id) = (facts?, room.id().of_rematch());
    let next = app.rooms.get(id.clone());
    if !exists {
        app.new_games.check(client)?;
        // The new game comes first, so that a crash cannot leave a link to nothing.
        next.create(facts, |_| ()).await?;
    }
    match next.update(|hosted| hosted.arrive(token.as_ref()), |_| ()).await {
        // It may have been erased since.
        Err(problem) if problem.status() != StatusCode::NOT_FOUND => return Err(problem),
        _ => {}
    }
    let link = |hosted: &HostedGame| match hosted.rematch() {
        None => Ok(vec![Fact::Rematch(id.clone())]),
        Some(_) => Ok(Vec::new()),
    };
    let (is_new, ()) = room.update(link, |_| ()).await?;
    let status = if is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, Json(Rematch { id: id.to_string() })))
}
