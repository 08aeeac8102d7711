//! The one shape of every refusal: an RFC 9457 problem with a stable code.

use std::fmt::Display;

use axum::Json;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use ladders_analysis::AnalysisError;
use ladders_files::FileError;
use ladders_generate::GenerateError;
use ladders_render::RenderError;
use serde::Serialize;
use thiserror::Error;
use utoipa::ToSchema;

pub(crate) const PROBLEM_JSON: &str = "application/problem+json";

/// A refusal, as RFC 9457 describes.
#[derive(Clone, Debug, Error, Serialize, ToSchema)]
#[error("{detail}")]
pub(crate) struct Problem {
    /// Always `about:blank`.
    r#type: &'static str,
    /// The name of the status.
    title: &'static str,
    status: u16,
    /// What a program should act on. It never changes.
    code: &'static str,
    /// What a person should read.
    detail: String,
    /// With a refused roll: the number of the game's next roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_roll: Option<u64>,
    /// With `invalid_game`: each thing that is wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<Fault>,
}

/// One thing that is wrong with a game.
#[derive(Clone, Debug, Serialize, ToSchema)]
struct Fault {
    message: String,
    help: Option<String>,
    line: Option<usize>,
    cells: Vec<u32>,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, code: &'static str, detail: impl Display) -> Self {
        Self {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code,
            detail: detail.to_string(),
            next_roll: None,
            faults: Vec::new(),
        }
    }

    /// 400: the request cannot be read.
    pub(crate) fn malformed(detail: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed_request", detail)
    }

    pub(crate) fn unauthorized(detail: impl Display) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", detail)
    }

    pub(crate) fn unknown_game() -> Self {
        Self::new(StatusCode::NOT_FOUND, "unknown_game", "no game has this id")
    }

    pub(crate) fn unknown_player(name: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "unknown_player", format!("{name:?} has no seat"))
    }

    pub(crate) fn game_over() -> Self {
        Self::conflict("game_over", "the game has ended")
    }

    pub(crate) fn key_reused() -> Self {
        Self::invalid("key_reused", "this Idempotency-Key has been used with another body")
    }

    /// 409: the request does not fit the game as it stands.
    pub(crate) fn conflict(code: &'static str, detail: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, code, detail)
    }

    /// 422: the request is understood, and a value in it is wrong.
    pub(crate) fn invalid(code: &'static str, detail: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, detail)
    }

    /// 429: this client asks too much.
    pub(crate) fn too_many(code: &'static str, detail: impl Display) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, code, detail)
    }

    /// 503: the node has no room for this just now.
    pub(crate) fn busy(detail: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", detail)
    }

    pub(crate) fn store_unavailable() -> Self {
        let detail = "the store cannot be reached or is full; send the same request again";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "store_unavailable", detail)
    }

    /// 500. The cause goes to the log, and not to the client.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!(cause = cause.to_string(), "a request failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the server failed; see its log")
    }

    pub(crate) fn with_next_roll(self, number: u64) -> Self {
        Self { next_roll: Some(number), ..self }
    }

    pub(crate) fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.status).expect("it was made from a status")
    }
}

impl From<FileError> for Problem {
    fn from(error: FileError) -> Self {
        let faults = error.faults().iter().map(|fault| Fault {
            message: fault.message().to_owned(),
            help: fault.help().map(str::to_owned),
            line: fault.line(),
            cells: fault.cells().to_vec(),
        });
        Self { faults: faults.collect(), ..Self::invalid("invalid_game", &error) }
    }
}

impl From<AnalysisError> for Problem {
    fn from(error: AnalysisError) -> Self {
        let code = match error {
            AnalysisError::Seating(_) => "invalid_request",
            AnalysisError::TooManyStates { .. } | AnalysisError::TooMuchWork { .. } => {
                "too_much_work"
            }
            _ => "cannot_analyze",
        };
        Self::invalid(code, error)
    }
}

impl From<GenerateError> for Problem {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Analysis(error) => error.into(),
            GenerateError::Setting { .. } => Self::invalid("invalid_request", error),
            _ => Self::invalid("no_board_found", error),
        }
    }
}

impl From<RenderError> for Problem {
    fn from(error: RenderError) -> Self {
        Self::invalid("cannot_draw", error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = self.status();
        let mut response = (status, [(CONTENT_TYPE, PROBLEM_JSON)], Json(self)).into_response();
        let (name, value) = match status {
            StatusCode::UNAUTHORIZED => (WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => (RETRY_AFTER, "1"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
