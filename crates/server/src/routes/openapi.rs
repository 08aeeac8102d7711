//! The OpenAPI document: what the routes say of themselves, and what they all have in common.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, Required, ResponseBuilder};
use utoipa::{IntoParams, OpenApi, PartialSchema};

use super::Routes;
use crate::app::App;
use crate::problem::{PROBLEM_JSON, Problem};

#[derive(OpenApi)]
#[openapi(info(title = "Ladders"), components(schemas(Problem)))]
struct Frame;

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it describes a header")]
pub(super) struct IdempotencyKey {
    /// At least 22 random characters, to be kept as secret as a token. The same key and body give
    /// the same answer again, on any node.
    #[param(rename = "Idempotency-Key", min_length = 22)]
    key: Option<String>,
}

/// The `routes`, and one more that describes them.
pub(super) fn documented(routes: Routes) -> Router<Arc<App>> {
    let (router, mut api) = Routes::with_openapi(Frame::openapi()).merge(routes).split_for_parts();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    api.components.get_or_insert_default().add_security_scheme("token", bearer);
    for (path, item) in &mut api.paths.paths {
        for operation in
            [&mut item.get, &mut item.post, &mut item.put, &mut item.delete].into_iter().flatten()
        {
            complete(operation, path);
        }
    }
    let json = Bytes::from(api.to_json().expect("the document has only text for keys"));
    router.route("/openapi.json", get(([(CONTENT_TYPE, "application/json")], json)))
}

fn complete(operation: &mut Operation, path: &str) {
    let problem = ResponseBuilder::new()
        .description("A refusal, whose `code` says why")
        .content(PROBLEM_JSON, Content::new(Some(Ref::from_schema_name("Problem"))));
    operation.responses.responses.insert("default".to_owned(), problem.into());

    if path.contains("{id}") {
        let id = ParameterBuilder::new()
            .name("id")
            .parameter_in(ParameterIn::Path)
            .required(Required::True)
            .description(Some("The game's id"))
            .schema(Some(String::schema()));
        operation.parameters.get_or_insert_default().insert(0, id.build().into());
    }
}
