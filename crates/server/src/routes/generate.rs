//! Generating a board to a target length.

use axum::Json;
use ladders_files::GameFile;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{GameField, JsonBody, Work};
use crate::problem::Problem;
use crate::rulebook::{Rulebook, Target};
use crate::workers::Lane;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(generate))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GenerateRequest {
    #[serde(default)]
    game: GameField,
    /// Without it, one for every 12 cells.
    snakes: Option<u32>,
    /// Without it, one for every 12 cells.
    ladders: Option<u32>,
    /// The mean number of turns for one pawn alone. Without it, a length that suits the board.
    turns: Option<f64>,
    /// The starts of the jumps of `game` that are to stay. `snakes` and `ladders` count them.
    #[serde(default)]
    keep: Vec<u32>,
    /// A whole number, as text. Without it, each request gives another board.
    seed: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct GeneratedGame {
    /// The canonical game file.
    #[schema(value_type = Object)]
    game: GameFile,
    turns: MeanTurns,
    seed: String,
}

#[derive(Serialize, ToSchema)]
struct MeanTurns {
    mean: f64,
}

/// Generate a board
///
/// It keeps the size, dice and rules of `game`, and replaces the jumps. The mean is within 0.004
/// turns of the target or, if no such board is found, within 0.05.
#[utoipa::path(post, path = "/v1/generate", request_body = GenerateRequest,
    responses((status = 200, description = "The game with its new jumps", body = GeneratedGame)))]
async fn generate(
    work: Work,
    JsonBody(request): JsonBody<GenerateRequest>,
) -> Result<Json<GeneratedGame>, Problem> {
    let GenerateRequest { game, snakes, ladders, turns, mut keep, seed } = request;
    let seed = match seed {
        Some(text) => text.parse().map_err(|_| {
            Problem::invalid("invalid_request", format!("seed is {text:?}, not a whole number"))
        })?,
        None => getrandom::u64().map_err(Problem::internal)?,
    };
    let job = move |rulebook: &Rulebook| {
        let game = game.read()?;
        keep.extend(game.labels().map(|(cell, _)| cell));
        let target = Target { snakes, ladders, turns, keep, columns: game.columns(), seed };
        let (board, mean) = rulebook.variant(&game)?.generate(&target)?;
        let variant = game.variant().clone().with_board(board).map_err(Problem::internal)?;
        let (game, seed) = (game.with_variant(variant), seed.to_string());
        Ok(GeneratedGame { game, turns: MeanTurns { mean }, seed })
    };
    work.run(Lane::Heavy, job).await.map(Json)
}
