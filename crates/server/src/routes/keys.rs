//! The keys of a game file, described so that a form can be built from them.

use axum::Json;
use ladders_files::internal::{KEYS, Keys};
use utoipa_axum::routes;

use super::Routes;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(describe_keys))
}

/// Describe the keys of a game file
///
/// Each of `keys` has a `name`, a `label`, a sentence `about` it, and what it `takes`. That has a
/// `kind`, such as `whole` with `min` and `max`, `word` with `choices`, or `table` with `keys`. The
/// kind `named` refers to one of `definitions`. A client should pass over a kind that it does not know.
#[utoipa::path(get, path = "/v1/keys",
    responses((status = 200, description = "The keys", body = Object)))]
async fn describe_keys() -> Json<&'static Keys> {
    Json(&KEYS)
}
