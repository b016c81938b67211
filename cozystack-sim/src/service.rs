//! The tower service: logging and disruptions around the API, and the task that keeps time.

use std::{
    future::pending,
    sync::{Arc, Mutex, MutexGuard, Weak},
    time::Duration,
};

use bytes::Bytes;
use futures::{StreamExt, stream};
use http::{HeaderValue, header};
use tokio::{sync::watch, task::JoinHandle};
use tower::BoxError;

use crate::{
    Disruption, Request,
    api::{
        ApiServer, access,
        call::Call,
        caller::Caller,
        refusal::Refusal,
        response::{HttpResponse, Response, broken_connection, encode},
    },
    disruption::Disruptions,
    fallback::Fallback,
    lock::locked,
    request::Log,
};

pub(crate) struct Server {
    api: Mutex<ApiServer>,
    pub(crate) log: Mutex<Log>,
    pub(crate) disruptions: Mutex<Disruptions>,
    fallback: Option<Fallback>,
    /// Each hanging request holds a receiver.
    hung: watch::Sender<()>,
    hangs: watch::Sender<()>,
    timekeeper: Mutex<Option<JoinHandle<()>>>,
}

impl Server {
    pub(crate) fn new(api: ApiServer, fallback: Option<kube::Client>) -> Self {
        Self {
            api: Mutex::new(api),
            log: Mutex::default(),
            disruptions: Mutex::default(),
            fallback: fallback.map(Fallback::new),
            hung: watch::Sender::default(),
            hangs: watch::Sender::default(),
            timekeeper: Mutex::default(),
        }
    }

    pub(crate) fn api(&self) -> MutexGuard<'_, ApiServer> {
        ApiServer::lock(&self.api)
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
    ) -> Result<HttpResponse, BoxError> {
        let (head, body) = request.into_parts();
        let mut call = Call::new(caller, head, body.collect_bytes().await?);
        let ticket = locked(&self.log).open(call.request.clone());
        let mut response = match call.impersonate() {
            Ok(()) => self.disrupted(&call).await?,
            Err(refusal) => encode(refusal.into())?,
        };
        locked(&self.log).close(ticket, response.status().as_u16());
        let date = HeaderValue::try_from(self.api().state.clock.http_date())?;
        response.headers_mut().insert(header::DATE, date);
        Ok(response)
    }

    async fn disrupted(self: &Arc<Self>, call: &Call) -> Result<HttpResponse, BoxError> {
        use Disruption::*;
        let Some(disruption) = self.disruption_of(&call.request) else {
            return self.handle(call).await;
        };
        if matches!(disruption, FailAnswer(_) | DropAnswer | HangAnswer) {
            self.handle(call).await?;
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
            StallBody(code) => {
                let start = stream::iter([Ok(Bytes::from_static(b"{"))]);
                encode(Response::streaming(
                    code,
                    start.chain(stream::pending()).boxed(),
                ))
            }
            EmptyBody => encode(Response::streaming(200, stream::empty().boxed())),
            Anonymous => {
                encode(access::forbidden(&Caller::new("system:anonymous", []), call).into())
            }
            StatusConflict => encode(self.api().status_conflict(call).into()),
            Delay(delay) => {
                tokio::time::sleep(delay).await;
                self.handle(call).await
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

    async fn handle(self: &Arc<Self>, call: &Call) -> Result<HttpResponse, BoxError> {
        if call.request.is_watch() {
            self.keep_time();
        }
        let admitted = self.api().admit(call);
        if let Err(refusal) = admitted {
            return encode(refusal.into());
        }
        if let Some(fallback) = &self.fallback
            && let Some(response) = fallback.intercept(&self.api, call).await?
        {
            return Ok(response);
        }
        let answer = self.api().handle(call);
        encode(answer.unwrap_or_else(Response::from))
    }

    /// Requests catch the state up by themselves. Only a watch needs it to move unasked.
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
        let state = &server.api().state;
        let pause = state.next_due().map(|due| due.saturating_sub(state.now));
        (pause, state.rescheduled.clone())
    };
    while let Some((pause, rescheduled)) = server.upgrade().map(look) {
        match pause.filter(|pause| *pause < Duration::from_secs(u32::MAX.into())) {
            Some(pause) => _ = tokio::time::timeout(pause, rescheduled.notified()).await,
            None => rescheduled.notified().await,
        }
    }
}
