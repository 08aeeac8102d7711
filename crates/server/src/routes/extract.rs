//! The parts of a request. Unlike axum's own extractors, these refuse with a [`Problem`].

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::BodyDataStream;
use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use futures_util::StreamExt;
use ladders_files::internal::without_lines;
use ladders_files::{GameFile, Reader};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tokio::time::timeout;
use utoipa::openapi::schema::{ObjectBuilder, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema, openapi::RefOr};

use crate::app::App;
use crate::limits;
use crate::problem::Problem;
use crate::rooms::Room;
use crate::rulebook::Rulebook;
use crate::secret::{GameId, Seed, TokenHash};
use crate::throttle::Client;
use crate::workers::Lane;

/// The room of the game that the path's `{id}` names.
pub(super) struct InRoom(pub(super) Arc<Room>);

impl FromRequestParts<Arc<App>> for InRoom {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let path = RawPathParams::from_request_parts(parts, app).await.ok();
        let id = path.iter().flatten().find(|&(name, _)| name == "id");
        let id = id.and_then(|(_, id)| GameId::parse(id)).ok_or_else(Problem::unknown_game)?;
        Ok(Self(app.rooms.get(id)))
    }
}

/// The hash of the token in `Authorization`, if there is one.
pub(super) struct Bearer(pub(super) Option<TokenHash>);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let header = parts.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
        let credentials = header.and_then(|header| header.split_once(' '));
        let bearer = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Ok(Self(bearer.map(|(_, token)| TokenHash::of(token.trim()))))
    }
}

/// The request's `Idempotency-Key`, or else a random seed.
pub(super) struct Keyed(pub(super) Seed);

impl<S: Sync> FromRequestParts<S> for Keyed {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let Some(key) = parts.headers.get("idempotency-key") else {
            return Seed::random().map(Self);
        };
        // The header's draft standard puts the key in quotes, and most clients do not.
        let key = key.to_str().ok().map(|key| key.trim_matches('"'));
        let key = key.filter(|key| key.len() >= limits::KEY_CHARACTERS).ok_or_else(|| {
            let fewest = limits::KEY_CHARACTERS;
            Problem::malformed(format!("Idempotency-Key needs {fewest} or more ASCII characters"))
        })?;
        Ok(Self(Seed::key(key)))
    }
}

/// A client's way to the workers.
pub(super) struct Work {
    app: Arc<App>,
    client: Client,
}

impl Work {
    /// Runs `job` as [`Workers::run`](crate::workers::Workers::run) does.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce(&Rulebook) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let rulebook = Arc::clone(&self.app.rulebook);
        self.app.workers.run(lane, self.client, move || job(&rulebook)).await
    }
}

impl FromRequestParts<Arc<App>> for Work {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let client = parts.extensions.get().copied();
        let client =
            client.ok_or_else(|| Problem::internal("a request has not passed the gate"))?;
        Ok(Self { app: Arc::clone(app), client })
    }
}

pub(super) struct Path<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|error| Problem::malformed(error.body_text()))
    }
}

pub(super) struct Query<T>(pub(super) T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| Problem::malformed(error.body_text()))
    }
}

/// A body that has come within the limits of size and time.
pub(super) struct RawBody(pub(super) Vec<u8>);

impl<S: Sync> FromRequest<S> for RawBody {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let read = timeout(limits::BODY_TIME, read_body(request.into_body().into_data_stream()));
        read.await.map(|body| body.map(Self)).unwrap_or_else(|_| {
            let detail = format!("the body took over {} seconds", limits::BODY_TIME.as_secs());
            Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "too_slow", detail))
        })
    }
}

async fn read_body(mut chunks: BodyDataStream) -> Result<Vec<u8>, Problem> {
    let mut body = Vec::new();
    let still_to_come = |chunks: &BodyDataStream| hyper::body::Body::size_hint(chunks).lower();
    while still_to_come(&chunks).saturating_add(body.len() as u64) <= limits::BODY_BYTES as u64 {
        match chunks.next().await {
            Some(chunk) => body.extend_from_slice(&chunk.map_err(Problem::malformed)?),
            None => return Ok(body),
        }
    }
    // Closing on a client that is still sending would reset the connection, and lose the answer.
    let drain = async { while let Some(Ok(_)) = chunks.next().await {} };
    let _ = timeout(Duration::from_secs(1), drain).await;
    let detail = format!("the body is over the limit of {} bytes", limits::BODY_BYTES);
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", detail))
}

/// A JSON object, whatever the content type says. An empty body counts as `{}`.
pub(super) struct JsonBody<T>(pub(super) T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        let RawBody(body) = RawBody::from_request(request, state).await?;
        read_json(&body).map(Self)
    }
}

pub(super) fn read_json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    let json = if body.is_empty() { b"{}" } else { body.trim_ascii_start() };
    if !json.starts_with(b"{") {
        return Err(Problem::malformed("the body is not a JSON object"));
    }
    match axum::Json::from_bytes(json) {
        Ok(axum::Json(value)) => Ok(value),
        Err(error) if error.status() == StatusCode::UNPROCESSABLE_ENTITY => {
            Err(Problem::invalid("invalid_request", error.body_text()))
        }
        Err(error) => Err(Problem::malformed(error.body_text())),
    }
}

/// The `game` of a request. It stays text until it is read, so that a repeated key is noticed.
#[derive(Default, Deserialize)]
pub(super) struct GameField(Option<Box<RawValue>>);

impl GameField {
    pub(super) fn is_large(&self) -> bool {
        self.0.as_ref().is_some_and(|json| json.get().len() > limits::LARGE_BYTES)
    }

    pub(super) fn read(&self) -> Result<GameFile, Problem> {
        let reader = Reader::new().with_max_size(limits::CELLS);
        let json = self.0.as_deref().map_or("\"classic\"", RawValue::get);
        let reading = match serde_json::from_str::<String>(json) {
            Ok(preset) => reader.read_preset(&preset),
            Err(_) if json.starts_with('{') => reader.read(json).map_err(without_lines),
            Err(_) => {
                let detail = "game must be the name of a preset, or an object";
                return Err(Problem::invalid("invalid_game", detail));
            }
        };
        Ok(reading?.into_game())
    }
}

impl PartialSchema for GameField {
    fn schema() -> RefOr<Schema> {
        let of_type = |kind| ObjectBuilder::new().schema_type(kind);
        OneOfBuilder::new()
            .item(of_type(Type::String).description(Some("The name of a preset")))
            .item(of_type(Type::Object).description(Some("A game file")))
            .default(Some("classic".into()))
            .into()
    }
}

impl ToSchema for GameField {
    fn name() -> std::borrow::Cow<'static, str> {
        "Game".into()
    }
}
