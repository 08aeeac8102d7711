//! Pictures of a board: one to lay pawns over, and one to print.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use ladders_render::Picture;
use ladders_render::internal::BareBoard;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{GameField, JsonBody, Work};
use crate::problem::Problem;
use crate::rulebook::Rulebook;
use crate::workers::Lane;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(draw_board)).routes(routes!(draw_sheet)).routes(routes!(draw_pdf))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BoardRequest {
    #[serde(default)]
    game: GameField,
    /// Also work out the figures of a heat map.
    #[serde(default)]
    visits: bool,
}

/// Lengths are in the units of the SVG's `viewBox`, which begins at 0 0.
#[derive(Serialize, ToSchema)]
struct BoardDrawing {
    svg: String,
    width: f64,
    height: f64,
    /// The side of a cell.
    cell_size: f64,
    /// `[x, y]` by cell. That of 0 is where pawns wait, and is `null` if they start on the board.
    centres: Vec<Option<[f64; 2]>>,
    /// By cell, how often a lone pawn rolls from it or takes the jump that starts on it, in a mean
    /// game. It is `null` unless it was asked for and can be worked out.
    #[schema(required = true)]
    visits: Option<Vec<f64>>,
}

impl BoardDrawing {
    fn new(
        BareBoard { svg, width, height, cells, .. }: BareBoard,
        visits: Option<Vec<f64>>,
    ) -> Self {
        let last = cells.last().expect("a board has cells");
        let mut centres = vec![None; last.cell as usize + 1];
        for cell in &cells {
            centres[cell.cell as usize] = Some([cell.x, cell.y]);
        }
        Self { svg, width, height, cell_size: last.width, centres, visits }
    }
}

/// Draw a board, and say where its cells are
#[utoipa::path(post, path = "/v1/pictures/board", request_body = BoardRequest,
    responses((status = 200, description = "The board alone", body = BoardDrawing)))]
async fn draw_board(
    work: Work,
    JsonBody(BoardRequest { game, visits }): JsonBody<BoardRequest>,
) -> Result<Json<BoardDrawing>, Problem> {
    let job = move |rulebook: &Rulebook| {
        let game = game.read()?;
        let variant = rulebook.variant(&game)?;
        let board = variant.bare_board(&game)?;
        Ok(BoardDrawing::new(board, visits.then(|| variant.visits().ok()).flatten()))
    };
    work.run(if visits { Lane::Design } else { Lane::Table }, job).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SheetRequest {
    #[serde(default)]
    game: GameField,
}

impl SheetRequest {
    fn draw(self, rulebook: &Rulebook) -> Result<Picture, Problem> {
        let game = self.game.read()?;
        Ok(rulebook.variant(&game)?.sheet(&game)?)
    }
}

#[derive(Serialize, ToSchema)]
struct Sheet {
    svg: String,
    /// The pages of quiz cards, as SVG.
    cards: Vec<String>,
}

/// Draw a board with its name and rules, on A4
#[utoipa::path(post, path = "/v1/pictures/sheet", request_body = SheetRequest,
    responses((status = 200, description = "As `ladders render` draws it", body = Sheet)))]
async fn draw_sheet(
    work: Work,
    JsonBody(request): JsonBody<SheetRequest>,
) -> Result<Json<Sheet>, Problem> {
    let job = move |rulebook: &Rulebook| {
        let picture = request.draw(rulebook)?;
        let cards = picture.cards().iter().map(|page| page.svg().to_owned()).collect();
        Ok(Sheet { svg: picture.svg().to_owned(), cards })
    };
    work.run(Lane::Design, job).await.map(Json)
}

/// Draw the pages to print as a PDF
#[utoipa::path(post, path = "/v1/pictures/pdf", request_body = SheetRequest,
    responses((status = 200, description = "The board, and then its quiz cards",
        content_type = "application/pdf", body = String)))]
async fn draw_pdf(
    work: Work,
    JsonBody(request): JsonBody<SheetRequest>,
) -> Result<impl IntoResponse, Problem> {
    let job = move |rulebook: &Rulebook| Ok(request.draw(rulebook)?.to_pdf()?);
    Ok(([(CONTENT_TYPE, "application/pdf")], work.run(Lane::Heavy, job).await?))
}
