use std::fmt;

use cozystack_schema::__private::Scrubber;
use http::{
    Method,
    header::{ACCEPT, CONTENT_TYPE},
};
use kube::client::Body;
use serde_json::Value;

use super::Url;

const JSON: &str = "application/json";
/// KubeVirt's subresources declare no content type, and refuse a request for JSON alone.
const JSON_OR_ANY: &str = "application/json, */*";

/// A request that can be sent more than once. It displays as its method and URL.
pub(crate) struct Request {
    method: Method,
    url: Url,
    accept: &'static str,
    body: Option<(&'static str, Vec<u8>)>,
    /// Whether sending it twice does no more than sending it once.
    pub(super) is_repeatable: bool,
    /// What the server's messages about it might quote.
    pub(super) secrets: Scrubber,
}

impl Request {
    pub(crate) fn new(method: Method, url: Url) -> Self {
        Self {
            is_repeatable: method == Method::GET,
            method,
            url,
            accept: JSON_OR_ANY,
            body: None,
            secrets: Scrubber::default(),
        }
    }

    pub(crate) fn get(url: Url) -> Self {
        Self::new(Method::GET, url)
    }

    pub(crate) fn json(self, body: &Value) -> Self {
        self.body(JSON, body)
    }

    pub(crate) fn body(self, content_type: &'static str, body: &Value) -> Self {
        self.text(content_type, body.to_string())
    }

    pub(crate) fn text(mut self, content_type: &'static str, body: String) -> Self {
        self.body = Some((content_type, body.into_bytes()));
        self
    }

    pub(crate) fn repeatable(self) -> Self {
        Self {
            is_repeatable: true,
            ..self
        }
    }

    pub(crate) fn once(self) -> Self {
        Self {
            is_repeatable: false,
            ..self
        }
    }

    pub(crate) fn accepting(self, accept: &'static str) -> Self {
        Self { accept, ..self }
    }

    pub(crate) fn hiding(self, secrets: Scrubber) -> Self {
        Self { secrets, ..self }
    }

    pub(super) fn to_http(&self) -> http::Result<http::Request<Body>> {
        let request = http::Request::builder()
            .method(self.method.clone())
            .uri(self.url.as_str())
            .header(ACCEPT, self.accept);
        match &self.body {
            Some((content_type, body)) => request
                .header(CONTENT_TYPE, *content_type)
                .body(body.clone().into()),
            None => request.body(Vec::new().into()),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.url.as_str())
    }
}
