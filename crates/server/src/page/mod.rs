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
use crate::problem::Problem;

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

/// Left to themselves, a search and a simulation take every core, and not only their worker's.
fn on_one_core<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    Ok(pool.map_err(Problem::internal)?.install(work))
}
