//! Requests and answers, with retries.
//!
//! Answers are decoded here and not by `kube`, which logs a body that it cannot decode, passwords
//! included.

mod clock;
mod failure;
mod request;
mod url;

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use http::header::WARNING;
use http_body_util::BodyExt;
use k8s_openapi::jiff::Timestamp;
use kube::client::Body;
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::timeout;
use tracing::Instrument;

use self::clock::ServerClock;
pub(crate) use self::{
    failure::{Failure, without_credentials},
    request::Request,
    url::Url,
};
use crate::{
    BoxError, Callback, Error, ObjectId, Warning,
    poll::{Poll, backoff},
};

/// A little over the minute after which kube-apiserver itself gives up.
const ANSWER_WITHIN: Duration = Duration::from_secs(70);
/// A server that asks for a longer pause gets its error passed to the caller instead.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub(crate) struct Transport {
    pub(crate) client: kube::Client,
    pub(crate) on_warning: Option<Callback<Warning>>,
    clock: Arc<ServerClock>,
}

/// The body of a successful answer.
pub(crate) struct Response {
    request: String,
    body: Bytes,
}

/// Any Kubernetes list.
#[derive(Deserialize)]
struct List<T> {
    items: Option<Vec<T>>,
}

/// The pauses between the attempts at one request: up to about half a minute in all.
pub(crate) struct Retries(Poll);

impl Transport {
    pub(crate) fn new(client: kube::Client) -> Self {
        Self {
            client,
            on_warning: None,
            clock: Arc::default(),
        }
    }

    /// The time by the server's clock.
    pub(crate) fn now(&self) -> Timestamp {
        self.clock.now()
    }

    /// Runs a call that has no deadline of its own.
    pub(crate) async fn limit<T>(
        &self,
        call: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        call.await
    }

    pub(crate) fn warn(&self, message: &str) {
        let warning = Warning::new(message);
        match &self.on_warning {
            Some(on_warning) => on_warning(&warning),
            None => tracing::warn!(%warning),
        }
    }

    /// Reads one object. `None` means that its kind is served and it does not exist.
    pub(crate) async fn get<T: DeserializeOwned>(
        &self,
        url: Url,
        object: &ObjectId,
    ) -> Result<Option<T>, Error> {
        let answer = self.send(&Request::get(url)).await;
        match answer.map_err(|failure| failure.about(object)) {
            Ok(answer) => answer.json().map(Some),
            Err(Error::NotFound { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Reads what is no single object. `kind` is what a 404 means is not served.
    pub(crate) async fn document<T: DeserializeOwned>(
        &self,
        url: Url,
        kind: &str,
    ) -> Result<T, Error> {
        let answer = self.send(&Request::get(url)).await;
        answer
            .map_err(|failure| failure.about(&ObjectId::new(kind, "", "")))?
            .json()
    }

    pub(crate) async fn list<T: DeserializeOwned>(
        &self,
        url: Url,
        kind: &str,
    ) -> Result<Vec<T>, Error> {
        Ok(self
            .document::<List<T>>(url, kind)
            .await?
            .items
            .unwrap_or_default())
    }

    /// Sends a request, and again after a 429. A repeatable one is also sent again when its fate
    /// [is in doubt](Failure::is_in_doubt); any other is the caller's to confirm.
    pub(crate) async fn send(&self, request: &Request) -> Result<Response, Failure> {
        let mut retries = Retries::new();
        loop {
            let whole = async { read_body(self.open(request).await?, request).await };
            let outcome = timeout(ANSWER_WITHIN, whole).await;
            let failure = match outcome.unwrap_or_else(|elapsed| Err(lost(request, elapsed))) {
                Ok(body) => {
                    return Ok(Response {
                        request: request.to_string(),
                        body,
                    });
                }
                Err(failure) => failure,
            };
            let may_repeat =
                failure.code() == Some(429) || (request.is_repeatable && failure.is_in_doubt());
            if !may_repeat || !retries.pause_after(&failure).await {
                return Err(failure);
            }
        }
    }

    /// One attempt, up to the head of a successful answer.
    pub(crate) async fn open(&self, request: &Request) -> Result<Body, Failure> {
        let span = tracing::debug_span!("cozystack", %request);
        let http = request.to_http().map_err(|error| lost(request, error))?;
        let sending = timeout(ANSWER_WITHIN, self.client.send(http)).instrument(span.clone());
        let response = sending.await.map_err(|elapsed| lost(request, elapsed))?;
        let response: http::Response<Body> =
            response.map_err(|error| match Failure::of_login(&error) {
                Some(failure) => failure,
                None => lost(request, error),
            })?;
        let (head, body) = response.into_parts();
        tracing::debug!(parent: &span, status = head.status.as_u16());
        self.clock.observe(&head.headers);
        for header in head.headers.get_all(WARNING) {
            for text in Warning::texts_of(&String::from_utf8_lossy(header.as_bytes())) {
                self.warn(&request.secrets.scrub(&text));
            }
        }
        if head.status.is_success() {
            return Ok(body);
        }
        let body = read_body(body, request).await.unwrap_or_default();
        Err(Failure::answered(&head, &body, &request.secrets))
    }
}

async fn read_body(body: Body, request: &Request) -> Result<Bytes, Failure> {
    let whole = body.collect().await.map_err(|error| lost(request, error))?;
    Ok(whole.to_bytes())
}

fn lost(request: &Request, source: impl Into<BoxError>) -> Failure {
    Failure::Lost {
        request: request.to_string(),
        source: source.into(),
    }
}

impl Response {
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        decode(&self.body, &self.request)
    }
}

/// serde's own message is dropped, because it quotes the value.
pub(crate) fn decode<'a, T: Deserialize<'a>>(body: &'a [u8], request: &str) -> Result<T, Error> {
    serde_json::from_slice(body).map_err(|error| {
        let fault = if error.is_data() {
            "has another shape than expected"
        } else {
            "is not JSON"
        };
        Error::BadAnswer {
            request: request.to_owned(),
            reason: format!(
                "it {fault}, at line {} column {}",
                error.line(),
                error.column()
            ),
        }
    })
}

impl Retries {
    pub(crate) fn new() -> Self {
        let pauses = backoff(Duration::from_millis(200), Duration::from_secs(5));
        let pauses = pauses.with_factor(2.0).with_max_times(7).with_jitter();
        Self(Poll::within(Duration::MAX).with_backoff(pauses))
    }

    /// Sleeps until the next attempt, or returns false if there should be none.
    pub(crate) async fn pause_after(&mut self, failure: &Failure) -> bool {
        let asked = failure.retry_after().unwrap_or_default();
        asked <= LONGEST_RETRY_AFTER && self.0.pause_at_least(asked).await
    }
}
