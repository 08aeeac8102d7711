//! The page's own files, built into the binary, and the headers that confine them.

use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

use super::Routes;

/// Only this server's files, no inline code, and no way to turn a string into markup. Boards are
/// shown as `data:` images, in which nothing can run.
pub(super) const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

/// A debug build reads them from the disk at each request.
#[derive(Embed)]
#[folder = "web"]
struct WebFiles;

pub(super) fn routes() -> Routes {
    WebFiles::iter().fold(Routes::new(), |routes, path| {
        let address = if path == "index.html" { "/".to_owned() } else { format!("/web/{path}") };
        routes.route(&address, get(async move |request| serve(&request, &path)))
    })
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

fn serve(request: &HeaderMap, path: &str) -> Response {
    let Some(file) = WebFiles::get(path) else { return StatusCode::NOT_FOUND.into_response() };
    let tag = &*format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let headers = [
        (CONTENT_TYPE, content_type(path)),
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "no-referrer"),
        // A browser asks every time, so that it never mixes the files of two versions.
        (CACHE_CONTROL, "no-cache"),
        (ETAG, tag),
    ];
    // It may hold several tags, and a proxy that compresses puts `W/` before each.
    let held = request.get(IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    if held.is_some_and(|tags| tags.contains(tag)) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    }
}
