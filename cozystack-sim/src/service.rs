//! The tower service: logging and disruptions around the API, and the task that keeps time.

use std::{
    future::pending,
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::Duration,
};

use bytes::Bytes;
use futures::TryStreamExt;
use http::{HeaderValue, header};
use http_body::Frame;
use http_body_util::{BodyExt, Full, StreamBody, combinators::UnsyncBoxBody};
use tokio::{sync::watch, task::JoinHandle};
use tower::BoxError;

use crate::{
    Disruption, Request,
    api::{Answer, Call, Content, access::Caller, refusal::Refusal},
    disruption::Disruptions,
    fallback::Fallback,
    request::Log,
    world::World,
};

pub(crate) type Response = http::Response<UnsyncBoxBody<Bytes, BoxError>>;

/// A panic in a test's predicate must not hide behind a poisoned lock.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn broken_connection() -> io::Error {
    io::Error::new(
        io::ErrorKind::ConnectionReset,
        "the simulator broke the connection",
    )
}

pub(crate) struct Server {
    world: Mutex<World>,
    pub(crate) log: Mutex<Log>,
    pub(crate) disruptions: Mutex<Disruptions>,
    fallback: Option<Fallback>,
    /// Each hanging request holds a receiver.
    hung: watch::Sender<()>,
    hangs: watch::Sender<()>,
    timekeeper: Mutex<Option<JoinHandle<()>>>,
}

impl Server {
    pub(crate) fn new(world: World, fallback: Option<kube::Client>) -> Self {
        Self {
            world: Mutex::new(world),
            log: Mutex::default(),
            disruptions: Mutex::default(),
            fallback: fallback.map(Fallback::new),
            hung: watch::Sender::default(),
            hangs: watch::Sender::default(),
            timekeeper: Mutex::default(),
        }
    }

    /// The world as it is now.
    pub(crate) fn world(&self) -> MutexGuard<'_, World> {
        let mut world = locked(&self.world);
        world.catch_up();
        world
    }

    pub(crate) fn client(self: &Arc<Self>, caller: Caller, namespace: &str) -> kube::Client {
        let server = self.clone();
        let serve = move |request| server.clone().serve(caller.clone(), request);
        kube::Client::new(tower::service_fn(serve), namespace)
    }

    async fn serve(
        self: Arc<Self>,
        caller: Caller,
        request: http::Request<kube::client::Body>,
    ) -> Result<Response, BoxError> {
        let (head, body) = request.into_parts();
        let call = Call::new(caller, head, body.collect_bytes().await?);
        let ticket = locked(&self.log).open(call.request.clone());
        let mut response = self.disrupted(&call).await?;
        locked(&self.log).close(ticket, response.status().as_u16());
        let date = HeaderValue::try_from(self.world().clock.http_date())?;
        response.headers_mut().insert(header::DATE, date);
        Ok(response)
    }

    async fn disrupted(self: &Arc<Self>, call: &Call) -> Result<Response, BoxError> {
        use Disruption::*;
        let Some(disruption) = self.disruption_of(&call.request) else {
            return self.answer(call).await;
        };
        if matches!(disruption, FailAnswer(_) | DropAnswer | HangAnswer) {
            self.answer(call).await?;
        }
        match disruption {
            Fail(code) | FailAnswer(code) => encode(Refusal::injected(code).into()),
            FailRetryAfter(code, seconds) => {
                let mut refusal = Refusal::injected(code);
                refusal.details = serde_json::json!({"retryAfterSeconds": seconds});
                let mut response = encode(refusal.into())?;
                (response.headers_mut()).insert(header::RETRY_AFTER, seconds.into());
                Ok(response)
            }
            DropRequest | DropAnswer => Err(broken_connection().into()),
            HangRequest | HangAnswer => {
                let _held = self.hung.subscribe();
                self.hangs.send_replace(());
                pending().await
            }
            Delay(delay) => {
                tokio::time::sleep(delay).await;
                self.answer(call).await
            }
        }
    }

    fn disruption_of(&self, request: &Request) -> Option<Disruption> {
        locked(&self.disruptions).take(request)
    }

    pub(crate) async fn hanging(&self) {
        let mut hangs = self.hangs.subscribe();
        while self.hung.is_closed() && hangs.changed().await.is_ok() {}
    }

    async fn answer(self: &Arc<Self>, call: &Call) -> Result<Response, BoxError> {
        if call.request.is_watch() {
            self.keep_time();
        }
        let admitted = self.world().admit(call);
        if let Err(refusal) = admitted {
            return encode(refusal.into());
        }
        if let Some(fallback) = &self.fallback
            && let Some(response) = fallback.intercept(self, call).await?
        {
            return Ok(response);
        }
        let answer = self.world().answer(call);
        encode(answer.unwrap_or_else(Answer::from))
    }

    /// Requests catch the world up by themselves. Only a watch needs it to move unasked.
    fn keep_time(self: &Arc<Self>) {
        let mut timekeeper = locked(&self.timekeeper);
        if timekeeper.as_ref().is_none_or(JoinHandle::is_finished) {
            *timekeeper = Some(tokio::spawn(keep_time(Arc::downgrade(self))));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(timekeeper) = locked(&self.timekeeper).take() {
            timekeeper.abort();
        }
    }
}

async fn keep_time(server: Weak<Server>) {
    let look = |server: Arc<Server>| {
        let world = server.world();
        let pause = world.next_due().map(|due| due.saturating_sub(world.now));
        (pause, world.rescheduled.clone())
    };
    while let Some((pause, rescheduled)) = server.upgrade().map(look) {
        match pause.filter(|pause| *pause < Duration::from_secs(u32::MAX.into())) {
            Some(pause) => _ = tokio::time::timeout(pause, rescheduled.notified()).await,
            None => rescheduled.notified().await,
        }
    }
}

pub(crate) fn encode(answer: Answer) -> Result<Response, BoxError> {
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
        Content::Events(events) => {
            StreamBody::new(events.map_ok(Frame::data).map_err(BoxError::from)).boxed_unsync()
        }
    };
    Ok(response.body(body)?)
}
