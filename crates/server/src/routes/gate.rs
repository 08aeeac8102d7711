//! What every request passes: the rate limit before its route; the log and the metrics after it.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use axum::Router;
use axum::extract::{MatchedPath, Request};
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use hyper::body::Incoming;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;

use crate::app::App;
use crate::problem::Problem;

pub(crate) async fn answer(
    app: &App,
    router: Router,
    peer: IpAddr,
    mut request: Request<Incoming>,
) -> Result<Response, Infallible> {
    let (began, method) = (Instant::now(), request.method().clone());
    let forwarded = app.settings.behind_proxy.then(|| forwarded_for(request.headers())).flatten();
    let client = app.client_at(forwarded.unwrap_or(peer));
    let route = RouteName::default();
    request.extensions_mut().insert(client);
    request.extensions_mut().insert(Arc::clone(&route));

    // A busy classroom must not make a monitor think that the node is down.
    let is_probe = request.uri().path() == "/healthz";
    let mut response = match if is_probe { Ok(()) } else { app.requests.check(client) } {
        Ok(()) => {
            let routed = AssertUnwindSafe(TowerToHyperService::new(router).call(request));
            let panicked = |_| Problem::internal("a panic, perhaps in a policy");
            routed.catch_unwind().await.map_err(panicked).into_response()
        }
        Err(problem) => problem.into_response(),
    };
    let headers = response.headers_mut();
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    // The route and not the path, since a game's id lets its holder in.
    let route = route.get().map_or("none", MatchedPath::as_str);
    let (status, took) = (response.status().as_u16(), began.elapsed());
    app.metrics.observe(route, status, took);
    tracing::debug!(%method, route, status, seconds = took.as_secs_f64(), "request");
    Ok(response)
}

/// The route that matched, on its way back out to [`answer`].
type RouteName = Arc<OnceLock<MatchedPath>>;

/// It changes only the request, which is much cheaper than a layer that awaits the response.
pub(super) fn name_route(request: Request) -> Request {
    let (name, matched) =
        (request.extensions().get::<RouteName>(), request.extensions().get::<MatchedPath>());
    if let Some((name, matched)) = name.zip(matched) {
        name.get_or_init(|| matched.clone());
    }
    request
}

/// The entry that the proxy wrote. A client can put anything in those before it.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let header = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last = str::from_utf8(header.as_bytes().rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}
