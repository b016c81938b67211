use std::io;

use bytes::Bytes;
use futures::{TryStreamExt, stream::BoxStream};
use http::header;
use http_body::Frame;
use http_body_util::{BodyExt, Full, StreamBody, combinators::UnsyncBoxBody};
use serde_json::Value;
use tower::BoxError;

use super::refusal::Refusal;

pub(crate) enum Content {
    Json(Value),
    Stream(BoxStream<'static, io::Result<Bytes>>),
}

pub(crate) struct Response {
    pub(crate) code: u16,
    pub(crate) content: Content,
    pub(crate) warnings: Vec<String>,
}

impl Response {
    pub(crate) fn new(code: u16, json: Value) -> Self {
        Self {
            code,
            content: Content::Json(json),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn ok(json: Value) -> Self {
        Self::new(200, json)
    }

    pub(crate) fn streaming(code: u16, body: BoxStream<'static, io::Result<Bytes>>) -> Self {
        Self {
            code,
            content: Content::Stream(body),
            warnings: Vec::new(),
        }
    }

    pub(super) fn deleted(kind: &str, name: &str) -> Self {
        Self::ok(serde_json::json!({
            "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success",
            "details": {"name": name, "kind": kind}, "code": 200,
        }))
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.code, refusal.to_json())
    }
}

pub(crate) type HttpResponse = http::Response<UnsyncBoxBody<Bytes, BoxError>>;

pub(crate) fn broken_connection() -> io::Error {
    io::Error::new(
        io::ErrorKind::ConnectionReset,
        "the simulator broke the connection",
    )
}

pub(crate) fn encode(answer: Response) -> Result<HttpResponse, BoxError> {
    let mut response = http::Response::builder()
        .status(answer.code)
        .header(header::CONTENT_TYPE, "application/json");
    for warning in &answer.warnings {
        let quoted = cozystack_schema::printable(warning).to_string();
        let quoted = quoted.replace('\\', "\\\\").replace('"', "\\\"");
        response = response.header(header::WARNING, format!("299 - \"{quoted}\""));
    }
    let body = match answer.content {
        Content::Json(json) => Full::new(Bytes::from(serde_json::to_vec(&json)?))
            .map_err(BoxError::from)
            .boxed_unsync(),
        Content::Stream(events) => {
            StreamBody::new(events.map_ok(Frame::data).map_err(BoxError::from)).boxed_unsync()
        }
    };
    Ok(response.body(body)?)
}
