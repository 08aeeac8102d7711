//! A link as a QR code.

use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::extract::{Query, Work};
use super::page::POLICY;
use crate::limits;
use crate::problem::Problem;
use crate::workers::Lane;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(draw_qr_code))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Content {
    /// At most 512 bytes.
    text: String,
}

/// Draw a QR code
#[utoipa::path(get, path = "/v1/qr-code", params(Content),
    responses((status = 200, description = "The code", body = String, content_type = "image/svg+xml")))]
async fn draw_qr_code(
    work: Work,
    Query(Content { text }): Query<Content>,
) -> Result<impl IntoResponse, Problem> {
    if text.len() > limits::QR_CODE_BYTES {
        let (bytes, limit) = (text.len(), limits::QR_CODE_BYTES);
        let detail = format!("text has {bytes} bytes, over the limit of {limit}");
        return Err(Problem::invalid("invalid_request", detail));
    }
    let job = move |_: &_| {
        Ok(QrCode::new(text).map_err(Problem::internal)?.render::<svg::Color<'_>>().build())
    };
    let image = work.run(Lane::Table, job).await?;
    Ok(([(CONTENT_TYPE, "image/svg+xml"), (CONTENT_SECURITY_POLICY, POLICY)], image))
}
