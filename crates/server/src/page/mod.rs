//! The web page, and the routes that it needs beyond those of a game.

mod chances;
mod check;
mod files;
mod generate;
mod pictures;
mod presets;
mod qr_code;
mod study;

pub(crate) use study::Study;

use crate::http::Routes;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .merge(files::routes())
        .merge(presets::routes())
        .merge(check::routes())
        .merge(pictures::routes())
        .merge(generate::routes())
        .merge(qr_code::routes())
        .merge(chances::routes())
}
