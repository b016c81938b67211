//! Requests and answers, with retries.
//!
//! Answers are decoded here and not by `kube`, which logs a body that it cannot decode, passwords
//! included.

mod changes;
mod clock;
mod credentials;
mod failure;
mod request;
mod response;
mod url;

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use http::{StatusCode, header::WARNING};
use http_body_util::BodyExt;
use k8s_openapi::jiff::Timestamp;
use kube::client::Body;
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::timeout;
use tracing::Instrument;

pub(crate) use self::{
    changes::{Change, Changes},
    failure::{Failure, without_credentials},
    request::Request,
    response::Response,
    url::Url,
};
use self::{clock::ServerClock, credentials::Credentials};
use crate::{
    BoxError, Callback, Error, ObjectId, Warning,
    poll::{Poll, backoff},
};

const CALL_TIMEOUT: Duration = Duration::from_secs(60);
/// Lets a request's own error, which says more, come before that of the call.
const CALL_GRACE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Transport {
    credentials: Credentials,
    pub(crate) on_warning: Option<Callback<Warning>>,
    pub(crate) call_timeout: Duration,
    clock: Arc<ServerClock>,
}

/// Any Kubernetes list.
#[derive(Deserialize)]
struct List<T> {
    items: Option<Vec<T>>,
}

/// The pauses between the attempts at one request: up to about half a minute in all.
pub(crate) struct Retries(Poll);

impl Transport {
    /// With the client's settings, a login can be run again.
    pub(crate) fn new(client: kube::Client, config: Option<kube::Config>) -> Self {
        Self {
            credentials: Credentials::new(client, config),
            on_warning: None,
            call_timeout: CALL_TIMEOUT,
            clock: Arc::default(),
        }
    }

    pub(crate) fn acting_as(&self, user: String, groups: Vec<String>) -> Self {
        Self {
            credentials: self.credentials.acting_as(user, groups),
            ..self.clone()
        }
    }

    pub(crate) fn kube_client(&self) -> &kube::Client {
        self.credentials.kube_client()
    }

    pub(crate) fn retries(&self) -> Retries {
        Retries::within(self.call_timeout)
    }

    /// The time by the server's clock.
    pub(crate) fn now(&self) -> Timestamp {
        self.clock.now()
    }

    /// Ends a call that has no deadline of its own after the call timeout.
    pub(crate) fn limit<T>(
        &self,
        call: impl Future<Output = Result<T, Error>>,
    ) -> impl Future<Output = Result<T, Error>> {
        let (call, limit) = (Box::pin(call), self.call_timeout);
        async move {
            let outcome = timeout(limit.saturating_add(CALL_GRACE), call).await;
            outcome.map_err(|_| Error::Connection {
                request: "the call".to_owned(),
                source: format!("it did not end within {limit:?}").into(),
            })?
        }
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

    /// Sends a request, and again if it was [turned away](Failure::is_turned_away). A repeatable
    /// one is also sent again when its outcome [is in doubt](Failure::is_in_doubt); any other is
    /// the caller's to confirm.
    pub(crate) async fn send(&self, request: &Request) -> Result<Response, Failure> {
        let mut retries = self.retries();
        let mut limit = self.first_attempt_timeout(request);
        loop {
            let whole = async { read_body(self.open(request).await?, request).await };
            let outcome = timeout(limit, whole).await;
            let failure = match outcome.unwrap_or_else(|elapsed| Err(lost(request, elapsed))) {
                Ok(body) => {
                    let request = request.to_string();
                    return Ok(Response { request, body });
                }
                Err(failure) => failure,
            };
            let may_repeat =
                failure.is_turned_away() || (request.is_repeatable && failure.is_in_doubt());
            if !may_repeat || !retries.pause_after(&failure).await {
                return Err(failure);
            }
            limit = retries.0.left();
        }
    }

    /// One attempt to open a watch, which begins with an ADDED for each object.
    pub(crate) async fn watch(&self, url: Url) -> Result<Changes, Failure> {
        let url = url.with("watch", "true");
        let request = Request::get(url.with("timeoutSeconds", changes::TIMEOUT_SECONDS));
        let opened = timeout(self.first_attempt_timeout(&request), self.open(&request)).await;
        let body = opened.map_err(|elapsed| lost(&request, elapsed))??;
        Ok(Changes::new(body, request.to_string()))
    }

    /// Leaves time for a second attempt after a half-open connection. A read can be given up on
    /// early, since its second attempt has all the time that is left.
    fn first_attempt_timeout(&self, request: &Request) -> Duration {
        match request.is_repeatable {
            true => self.call_timeout / 4,
            false => self.call_timeout / 5 * 3,
        }
    }

    /// One attempt, up to the head of a successful response.
    async fn open(&self, request: &Request) -> Result<Body, Failure> {
        let client = self.credentials.client();
        let mut response = self.exchange(&client, request).await?;
        if response.status() == StatusCode::UNAUTHORIZED
            && let Some(renewed) = self.credentials.renew(&client).await
        {
            response = self.exchange(&renewed, request).await?;
        }
        let (head, body) = response.into_parts();
        self.clock.observe(&head.headers);
        for header in head.headers.get_all(WARNING) {
            for text in Warning::texts_of(&String::from_utf8_lossy(header.as_bytes())) {
                self.warn(&request.secrets.scrub(&text));
            }
        }
        if head.status.is_success() {
            return Ok(body);
        }
        // The status code stands even if the body stalls.
        let body = timeout(self.call_timeout / 12, read_body(body, request)).await;
        let body = body.ok().and_then(Result::ok).unwrap_or_default();
        Err(Failure::answered(&head, &body, &request.secrets))
    }

    async fn exchange(
        &self,
        client: &kube::Client,
        request: &Request,
    ) -> Result<http::Response<Body>, Failure> {
        let span = tracing::debug_span!("cozystack", %request);
        let http = request.to_http().map_err(|error| lost(request, error))?;
        let response = self.credentials.send(client, http);
        let response = response.instrument(span.clone()).await;
        let response = response.map_err(|error| match Failure::of_login(&error) {
            Some(failure) => failure,
            None => lost(request, error),
        })?;
        tracing::debug!(parent: &span, status = response.status().as_u16());
        Ok(response)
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

impl Retries {
    fn within(limit: Duration) -> Self {
        let pauses = backoff(Duration::from_millis(200), Duration::from_secs(5));
        let pauses = pauses.with_factor(2.0).with_max_times(7).with_jitter();
        Self(Poll::within(limit).with_backoff(pauses))
    }

    /// Sleeps until the next attempt, or returns false if there should be none.
    pub(crate) async fn pause_after(&mut self, failure: &Failure) -> bool {
        let asked = failure.retry_after().unwrap_or_default();
        self.0.pause_at_least(asked).await && !self.0.left().is_zero()
    }
}
