//! Generating a board to a target length.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use ladders_analysis::{AnalysisError, Solo};
use ladders_board::Board;
use ladders_files::GameFile;
use ladders_generate::{GenerateError, Generator};
use ladders_rules::{Rules, Variant};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::on_one_core;
use crate::app::App;
use crate::http::Routes;
use crate::http::extract::{GameField, JsonBody};
use crate::limits;
use crate::problem::Problem;

/// Close enough that the mean, to two decimals, reads as the one that was asked for.
const TOLERANCE: f64 = 0.004;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(generate))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GenerateRequest {
    #[serde(default)]
    game: GameField,
    snakes: u32,
    ladders: u32,
    /// The mean number of turns for one pawn alone.
    turns: f64,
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

/// What a search is to find.
pub(crate) struct Target {
    snakes: u32,
    ladders: u32,
    turns: f64,
    columns: Option<u32>,
    seed: u64,
}

/// Generate a board
///
/// It keeps the size, dice and rules of `game`, and replaces the jumps. The mean is within 0.004
/// turns of the target.
#[utoipa::path(post, path = "/v1/generate", request_body = GenerateRequest,
    responses((status = 200, description = "The game with its new jumps", body = GeneratedGame)))]
async fn generate(
    State(app): State<Arc<App>>,
    JsonBody(request): JsonBody<GenerateRequest>,
) -> Result<Json<GeneratedGame>, Problem> {
    let GenerateRequest { game, snakes, ladders, turns, seed } = request;
    let seed = match seed {
        Some(text) => text.parse().map_err(|_| {
            Problem::invalid("invalid_request", format!("seed is {text:?}, not a whole number"))
        })?,
        None => getrandom::u64().map_err(Problem::internal)?,
    };
    let rulebook = Arc::clone(&app.rulebook);
    let job = move || {
        let game = game.read()?;
        let target = Target { snakes, ladders, turns, columns: game.columns(), seed };
        let (board, mean) = rulebook.variant(&game)?.generate(&target)?;
        let variant = game.variant().clone().with_board(board).map_err(Problem::internal)?;
        let (game, seed) = (game.with_variant(variant), seed.to_string());
        Ok(GeneratedGame { game, turns: MeanTurns { mean }, seed })
    };
    app.workers.run(job).await.map(Json)
}

/// A board that meets the target, and its mean.
pub(super) fn search<R: Rules>(
    variant: &Variant<R>,
    target: &Target,
) -> Result<(Board, f64), Problem> {
    let &Target { snakes, ladders, turns, columns, seed } = target;
    within("cells", variant.board().size().into(), limits::GENERATED_CELLS)?;
    within("jumps", u64::from(snakes) + u64::from(ladders), limits::GENERATED_JUMPS)?;
    let generator = Generator::new(variant)
        .with_snakes(snakes)
        .with_ladders(ladders)
        .with_turns(turns)
        .with_tolerance(TOLERANCE)
        .with_seed(seed)
        .with_budget(budget(variant)?);
    let generator = generator.with_columns(columns);
    let found = on_one_core(|| generator.run())??;
    Ok((found.variant().board().clone(), found.figures().mean_turns()))
}

fn within(things: &str, count: u64, limit: u64) -> Result<(), Problem> {
    let detail = format!("cannot generate a board of {count} {things}: the limit here is {limit}");
    if count <= limit { Ok(()) } else { Err(Problem::invalid("too_much_work", detail)) }
}

/// How many boards may be scored. Each plays every roll from every state of a pawn.
fn budget<R: Rules>(variant: &Variant<R>) -> Result<u64, Problem> {
    let (size, start) = (variant.board().size(), variant.board().start());
    let bare = Board::builder(size).start(start).build().map_err(Problem::internal)?;
    let bare = variant.clone().with_board(bare).map_err(Problem::internal)?;
    let states = Solo::from_cell(&bare, start, limits::stalemate())?.states().max(size as usize);
    let rolls = bare.distinct_rolls().map_err(AnalysisError::from)?.len();
    Ok((limits::GENERATING_ROLLS / (states * rolls) as u64).clamp(1, limits::GENERATING_BOARDS))
}

impl From<GenerateError> for Problem {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Analysis(error) => error.into(),
            GenerateError::Setting { .. } => Self::invalid("invalid_request", error),
            _ => Self::invalid("no_board_found", error),
        }
    }
}
