use std::fmt;

use serde_json::Value;

/// One request, as the log and a disruption's predicate see it.
///
/// `Debug` and `Display` leave out the body, which can hold passwords.
#[derive(Clone)]
#[non_exhaustive]
pub struct Request {
    /// `GET`, `POST` and so on.
    pub method: String,
    /// The path, without the query.
    pub path: String,
    /// The query as it was sent, without the `?`.
    pub query: String,
    /// The body, if it was JSON.
    pub body: Option<Value>,
    /// The status that the caller got. `None` while the request is under way, and if it or its
    /// answer was lost.
    pub status: Option<u16>,
}

impl Request {
    /// Whether it asks to change anything. A dry run does, and a review of the caller does not.
    pub fn is_write(&self) -> bool {
        let reviews = [
            "/apis/authorization.k8s.io/",
            "/apis/authentication.k8s.io/",
        ];
        self.method != "GET" && !reviews.iter().any(|group| self.path.starts_with(group))
    }

    /// Whether it opens a watch.
    pub fn is_watch(&self) -> bool {
        self.flag("watch")
    }

    /// Whether it asks for a dry run, in the query or in a delete's options.
    pub fn is_dry_run(&self) -> bool {
        let in_options = |options: &Value| options["dryRun"].get(0).is_some();
        self.parameter("dryRun").is_some()
            || self.method == "DELETE" && self.body.as_ref().is_some_and(in_options)
    }

    /// The decoded value of a query parameter.
    pub fn parameter(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.query.as_bytes())
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into_owned())
    }

    pub(crate) fn flag(&self, name: &str) -> bool {
        matches!(self.parameter(name).as_deref(), Some("true" | "1"))
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.path)?;
        if !self.query.is_empty() {
            write!(f, "?{}", self.query)?;
        }
        self.status.map_or(Ok(()), |code| write!(f, " -> {code}"))
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The requests so far. A ticket stays good when the log is cleared under a running request.
#[derive(Default)]
pub(crate) struct Log {
    cleared: usize,
    requests: Vec<Request>,
}

impl Log {
    pub(crate) fn open(&mut self, request: Request) -> usize {
        self.requests.push(request);
        self.cleared + self.requests.len() - 1
    }

    pub(crate) fn close(&mut self, ticket: usize, status: u16) {
        if let Some(index) = ticket.checked_sub(self.cleared) {
            self.requests[index].status = Some(status);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.cleared += self.requests.len();
        self.requests.clear();
    }

    pub(crate) fn requests(&self) -> &[Request] {
        &self.requests
    }
}
