//! The games and house rules that come with Ladders.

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
    /// House rules to start from: a `label`, a `rule`, and the `counters` that it needs. A rule
    /// whose `if.cell` is empty has yet to be given its cells.
    #[schema(value_type = Vec<Object>)]
    house_rules: serde_json::Value,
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
    let house_rules = serde_json::from_str(include_str!("ready_rules.json")).expect("it is JSON");
    Json(Presets { presets: Preset::all().iter().map(entry).collect(), house_rules })
}
