//! Analysis, by the rules that this server plays.

use axum::Json;
use axum::response::{IntoResponse, Response};
use ladders_analysis::Strategy;
use ladders_analysis::internal::Request;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{GameField, JsonBody, Work};
use crate::limits;
use crate::problem::Problem;
use crate::rulebook::Rulebook;
use crate::workers::Lane;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(analyze))
}

/// Each field is the flag of `ladders analyze` with the same name.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Question {
    #[serde(default)]
    game: GameField,
    /// It is 2, unless `from` says otherwise.
    players: Option<usize>,
    /// A cell for each seat.
    from: Option<Vec<u32>>,
    #[serde(default)]
    brief: bool,
    #[serde(default)]
    fractions: bool,
    #[serde(default)]
    jumps: bool,
    #[serde(default)]
    cells: bool,
    #[serde(default)]
    lengths: bool,
    #[serde(default)]
    decisions: bool,
    /// `best`, `solo`, `first` or `random`.
    #[serde(default)]
    #[schema(value_type = String, default = "best")]
    strategy: Strategy,
}

/// Analyse a game
#[utoipa::path(post, path = "/v1/analysis", request_body = Question,
    responses((status = 200, description = "As `ladders analyze --json` prints it", body = Object)))]
async fn analyze(work: Work, JsonBody(question): JsonBody<Question>) -> Result<Response, Problem> {
    let Question {
        game,
        players,
        from,
        brief,
        fractions,
        jumps,
        cells,
        lengths,
        decisions,
        strategy,
    } = question;
    let (players, limits) = (seats(players, from.as_deref())?, limits::analysis());
    let request = Request {
        players,
        from,
        brief,
        fractions,
        jumps,
        cells,
        lengths,
        decisions,
        strategy,
        limits,
    };
    let job = move |rulebook: &Rulebook| {
        let report = rulebook.variant(&game.read()?)?.analyze(&request)?;
        Ok(Json(report).into_response())
    };
    work.run(Lane::Heavy, job).await
}

fn seats(players: Option<usize>, from: Option<&[u32]>) -> Result<usize, Problem> {
    let seats = from.map(<[u32]>::len).or(players).unwrap_or(2);
    let detail = match players {
        Some(players) if players != seats => format!("players is {players}, but from has {seats}"),
        _ if (1..=limits::PLAYERS).contains(&seats) => return Ok(seats),
        _ => format!("there are {seats} players, but there must be 1 to {}", limits::PLAYERS),
    };
    Err(Problem::invalid("invalid_request", detail))
}
