//! What a node tells about itself.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::app::App;
use crate::limits;
use crate::problem::Problem;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_server))
        .routes(routes!(get_health))
        .routes(routes!(get_metrics))
}

#[derive(Serialize, ToSchema)]
struct About {
    version: &'static str,
    /// Where other devices can open the page, when the node listens on a local network.
    #[schema(required = true)]
    network_url: Option<String>,
    max_cells: u32,
    max_players: usize,
}

/// Describe the server
#[utoipa::path(get, path = "/v1/server",
    responses((status = 200, description = "Its version, address and limits", body = About)))]
async fn get_server(State(app): State<Arc<App>>) -> Json<About> {
    Json(About {
        version: env!("CARGO_PKG_VERSION"),
        network_url: app.network_url.clone(),
        max_cells: limits::CELLS,
        max_players: limits::PLAYERS,
    })
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Check the node's health
///
/// It is a 503 while the store does not answer. The node asks its store twice a second, and this
/// request does not.
#[utoipa::path(get, path = "/healthz",
    responses((status = 200, description = "The store answers", body = Health)))]
async fn get_health(State(app): State<Arc<App>>) -> Result<Json<Health>, Problem> {
    let health = app.rooms.store_answers().then_some(Json(Health { status: "ok" }));
    health.ok_or_else(Problem::store_unavailable)
}

/// Get the node's metrics, for Prometheus
#[utoipa::path(get, path = "/metrics",
    responses((status = 200, description = "The metrics", body = String, content_type = "application/openmetrics-text")))]
async fn get_metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    app.metrics.games_in_memory.set(app.rooms.in_memory() as i64);
    app.metrics.streams.set(app.streams.in_use() as i64);
    app.metrics.jobs.set(app.workers.running() as i64);
    ([(CONTENT_TYPE, OPEN_METRICS)], app.metrics.encode())
}
