//! The page's own files, built into the binary, and the headers that confine them.

use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};

use crate::http::Routes;

/// Only this server's files, no inline code, and no way to turn a string into markup. Boards are
/// shown as `data:` images, in which nothing can run.
pub(super) const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! embed {
    ($($path:literal,)+) => {
        &[$(($path, include_str!(concat!("../../web/", $path)))),+]
    };
}

/// Each file's path under `web`, and its text.
const FILES: &[(&str, &str)] = embed![
    "css/base.css",
    "css/board.css",
    "css/controls.css",
    "css/design.css",
    "css/game.css",
    "css/home.css",
    "icon.svg",
    "index.html",
    "js/announce.js",
    "js/api.js",
    "js/board/pawns.js",
    "js/board/view.js",
    "js/controls.js",
    "js/design/board-fields.js",
    "js/design/canvas.js",
    "js/design/chart.js",
    "js/design/editor.js",
    "js/design/edits.js",
    "js/design/figures.js",
    "js/design/files.js",
    "js/design/generate.js",
    "js/design/heat.js",
    "js/design/history.js",
    "js/design/jumps.js",
    "js/design/marks.js",
    "js/design/screen.js",
    "js/dom.js",
    "js/faults.js",
    "js/format.js",
    "js/game/dice.js",
    "js/game/invite.js",
    "js/game/lobby.js",
    "js/game/log.js",
    "js/game/result.js",
    "js/game/screen.js",
    "js/game/seats.js",
    "js/game/standings.js",
    "js/game/stream.js",
    "js/game/table.js",
    "js/game/timer.js",
    "js/game/turn.js",
    "js/game/words.js",
    "js/home/card.js",
    "js/home/screen.js",
    "js/icons.js",
    "js/latest.js",
    "js/main.js",
    "js/motion.js",
    "js/request.js",
    "js/settings/form.js",
    "js/settings/labels.js",
    "js/storage.js",
    "js/types.js",
];

pub(super) fn routes() -> Routes {
    FILES.iter().fold(Routes::new(), |routes, &(path, text)| {
        let address = if path == "index.html" { "/".to_owned() } else { format!("/web/{path}") };
        let tag = format!("\"{}\"", hex::encode(&Sha256::digest(text)[..12]));
        let kind = content_type(path);
        routes.route(&address, get(async move |request| serve(&request, kind, &tag, text)))
    })
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => unreachable!("{path} is embedded, so it must have a known extension"),
    }
}

fn serve(request: &HeaderMap, kind: &str, tag: &str, text: &'static str) -> Response {
    let headers = [
        (CONTENT_TYPE, kind),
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
        (headers, text).into_response()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::FILES;

    fn files_under(folder: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        let mut missing = files_under(&web);
        missing.retain(|file| FILES.iter().all(|(path, _)| web.join(path) != *file));
        assert_eq!(missing, Vec::<PathBuf>::new());
    }
}
