//! The games that come with Ladders.

use axum::Json;
use ladders_files::{GameFile, Preset};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_presets))
}

#[derive(Serialize, ToSchema)]
struct Presets {
    /// `classic` is the first.
    presets: Vec<PresetEntry>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Preset)]
struct PresetEntry {
    /// It stands for the game in any request.
    name: &'static str,
    description: &'static str,
    /// The canonical game file.
    #[schema(value_type = Object)]
    game: GameFile,
}

/// List the presets
#[utoipa::path(get, path = "/v1/presets",
    responses((status = 200, description = "The presets", body = Presets)))]
async fn list_presets() -> Json<Presets> {
    let entry = |preset: &Preset| PresetEntry {
        name: preset.name(),
        description: preset.description(),
        game: preset.game(),
    };
    Json(Presets { presets: Preset::all().iter().map(entry).collect() })
}
