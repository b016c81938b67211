use bytes::Bytes;
use serde_json::Value;

use super::{caller::Caller, refusal::Refusal, route::Route};
use crate::Request;

/// The limit of kube-apiserver on a request's body.
const MAX_BODY: usize = 3 * 1024 * 1024;

/// A request and who makes it.
pub(crate) struct Call {
    pub(crate) caller: Caller,
    pub(crate) head: http::request::Parts,
    pub(crate) bytes: Bytes,
    pub(crate) request: Request,
    pub(crate) route: Route,
}

impl Call {
    pub(crate) fn new(caller: Caller, head: http::request::Parts, bytes: Bytes) -> Self {
        let query = head.uri.query().unwrap_or_default();
        let request = Request {
            method: head.method.to_string(),
            path: head.uri.path().to_owned(),
            query: query.trim_start_matches('&').to_owned(),
            body: serde_json::from_slice(&bytes).ok(),
            status: None,
        };
        let route = Route::of(&request);
        Self {
            caller,
            head,
            bytes,
            request,
            route,
        }
    }

    /// Serves the request as the user that it impersonates, if the caller may. A fallback knows
    /// nothing of the platform's roles, so the headers go.
    pub(crate) fn impersonate(&mut self) -> Result<(), Refusal> {
        self.caller = self.caller.acting_as(&self.head.headers)?;
        self.head.headers.remove("impersonate-user");
        self.head.headers.remove("impersonate-group");
        Ok(())
    }

    pub(super) fn body(&self) -> Result<&Value, Refusal> {
        if self.bytes.len() > MAX_BODY {
            return Err(Refusal::new(
                413,
                format!("the body is over {MAX_BODY} bytes"),
            ));
        }
        let body = self.request.body.as_ref();
        body.ok_or_else(|| Refusal::new(400, "the simulator takes only JSON as a request's body"))
    }

    pub(super) fn preconditions(&self) -> &Value {
        &self.request.body.as_ref().unwrap_or(&Value::Null)["preconditions"]
    }
}
