//! The routes. Each module gives its own, and the OpenAPI document is assembled from them.

mod analysis;
mod chances;
mod check;
mod event;
mod events;
mod extract;
mod games;
mod gate;
mod generate;
mod keys;
mod openapi;
mod operations;
mod page;
mod pictures;
mod presets;
mod qr_code;
mod question;
mod record;
mod rolls;
mod seats;
mod state;

use std::sync::Arc;

use axum::Router;
use axum::http::StatusCode;
use tower::util::MapRequestLayer;
use utoipa_axum::router::OpenApiRouter;

pub(crate) use self::gate::answer;
use crate::app::App;
use crate::problem::Problem;

type Routes = OpenApiRouter<Arc<App>>;

pub(crate) fn router(app: &Arc<App>) -> Router {
    let api = Routes::new()
        .merge(games::routes())
        .merge(seats::routes())
        .merge(record::routes())
        .merge(rolls::routes())
        .merge(events::routes())
        .merge(analysis::routes())
        .merge(page::routes())
        .merge(presets::routes())
        .merge(keys::routes())
        .merge(check::routes())
        .merge(pictures::routes())
        .merge(generate::routes())
        .merge(qr_code::routes())
        .merge(chances::routes())
        .merge(operations::routes());
    let not_found = Problem::new(StatusCode::NOT_FOUND, "not_found", "there is no such route");
    let wrong_method = "the Allow header lists this route's methods";
    let wrong_method = Problem::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", wrong_method);
    openapi::documented(api)
        .method_not_allowed_fallback(wrong_method)
        .fallback(not_found)
        .route_layer(MapRequestLayer::new(gate::name_route))
        .with_state(Arc::clone(app))
}
