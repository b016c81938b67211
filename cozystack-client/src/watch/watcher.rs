//! Connecting, and listing until the list and the events agree.

use std::time::Duration;

use cozystack_models::{Application, Observed};
use futures::FutureExt;
use kube::core::Selector;
use tokio::time::timeout;

use super::{event::Event, tracker::Tracker};
use crate::{
    Error, ObjectId,
    collection::Collection,
    poll::Poll,
    transport::{Change, Changes, Transport, Url},
};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(16);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(300);
/// An outage is reported only once it has lasted, since the server restarts now and then.
const REPORT_OUTAGE_AFTER: Duration = Duration::from_secs(15);
/// A connection that ends sooner has failed.
const SHORTEST_CONNECTION: Duration = Duration::from_secs(1);
/// So many events share one request for their evidence.
const LARGEST_BATCH: usize = 1000;

/// Any collection of applications, in one namespace or in all.
pub(crate) struct Source {
    pub(crate) transport: Transport,
    /// With its selector, if it has one.
    pub(crate) url: Url,
    pub(crate) kind: String,
}

pub(super) enum Origin {
    Url(Source),
    /// Its events carry their evidence.
    Collection(Collection, Selector),
}

pub(super) struct Watcher<K> {
    origin: Origin,
    tracker: Tracker<K>,
    connection: Option<Changes>,
    /// The age of the connection at which to list next.
    list_at: Duration,
    /// The backoff since connections began to fail, and the pause that the server last asked for.
    outage: Option<(Poll, Duration)>,
}

impl<K: Application> Watcher<K> {
    pub(super) fn new(origin: Origin) -> Self {
        Self {
            origin,
            tracker: Tracker::new(),
            connection: None,
            list_at: Duration::ZERO,
            outage: None,
        }
    }

    pub(super) async fn next(&mut self) -> Result<Event<K>, Error> {
        loop {
            if let Some(event) = self.tracker.take_event() {
                return Ok(event);
            }
            let Some(connection) = &mut self.connection else {
                self.connect().await?;
                continue;
            };
            let until_list = match self.tracker.agrees_with_list() {
                true => Duration::MAX,
                false => self.list_at.saturating_sub(connection.age()),
            };
            let change = timeout(until_list, connection.next()).await;
            let age = connection.age();
            match change {
                Ok(Some(change)) => self.receive(change?).await?,
                Ok(None) => self.disconnected(age)?,
                Err(_) => {
                    self.list_at = age + age.max(Duration::from_secs(1));
                    self.tracker.listed(&self.origin.list().await?);
                }
            }
        }
    }

    async fn connect(&mut self) -> Result<(), Error> {
        if let Some((backoff, asked)) = &mut self.outage {
            backoff.pause_at_least(*asked).await;
        }
        let url = match self.origin.url().await {
            Ok(url) => url,
            Err(error) => return self.failed(error, Duration::ZERO),
        };
        match self.origin.transport().watch(url).await {
            Ok(connection) => {
                (self.connection, self.list_at) = (Some(connection), Duration::ZERO);
                self.tracker.reconnected();
                Ok(())
            }
            Err(failure) => {
                let asked = failure.retry_after().unwrap_or_default();
                let error = failure.about(&ObjectId::new(self.origin.kind(), "", ""));
                self.failed(error, asked.min(LONGEST_RETRY_AFTER))
            }
        }
    }

    fn disconnected(&mut self, age: Duration) -> Result<(), Error> {
        self.connection = None;
        if age >= SHORTEST_CONNECTION {
            self.outage = None;
            return Ok(());
        }
        let error = Error::Connection {
            request: format!("a watch of {}", self.origin.kind()),
            source: "the server ends each watch at once".into(),
        };
        self.failed(error, Duration::ZERO)
    }

    fn failed(&mut self, error: Error, asked: Duration) -> Result<(), Error> {
        let begin = || Poll::within(Duration::MAX).pausing(FIRST_PAUSE, LONGEST_PAUSE);
        let backoff = self.outage.take().map_or_else(begin, |outage| outage.0);
        let may_pass = error.is_transient() && backoff.elapsed() < REPORT_OUTAGE_AFTER;
        self.outage = Some((backoff, asked));
        if may_pass { Ok(()) } else { Err(error) }
    }

    /// Takes in a change, and those that have already arrived behind it.
    async fn receive(&mut self, first: Change<Observed<K>>) -> Result<(), Error> {
        let (mut handlers, mut reads) = (Vec::new(), Vec::new());
        let mut next = Some(Ok(first));
        while let Some(Ok(change)) = next {
            let (handler, read): (fn(&mut _, _), _) = match change {
                Change::Added(live) => (Tracker::changed, live),
                Change::Modified(live) => (Tracker::modified, live),
                Change::Deleted(last) => (Tracker::deleted, last),
            };
            handlers.push(handler);
            reads.push(read);
            let connection = self.connection.as_mut();
            let connection = connection.filter(|_| reads.len() < LARGEST_BATCH);
            next = connection.and_then(|it| it.next().now_or_never().flatten());
        }
        if let Origin::Collection(collection, _) = &self.origin {
            collection.attach_evidence_to_events(&mut reads).await;
        }
        for (handle, read) in handlers.into_iter().zip(reads) {
            handle(&mut self.tracker, read);
        }
        next.transpose().map(drop)
    }
}

impl Origin {
    fn transport(&self) -> &Transport {
        match self {
            Self::Url(source) => &source.transport,
            Self::Collection(collection, _) => &collection.transport,
        }
    }

    fn kind(&self) -> &str {
        match self {
            Self::Url(source) => &source.kind,
            Self::Collection(collection, _) => &collection.kind,
        }
    }

    async fn url(&self) -> Result<Url, Error> {
        match self {
            Self::Url(source) => Ok(source.url.clone()),
            Self::Collection(collection, selector) => collection.url().await?.selecting(selector),
        }
    }

    async fn list<K: Application>(&self) -> Result<Vec<Observed<K>>, Error> {
        match self {
            Self::Url(source) => self.transport().list(source.url.clone(), self.kind()).await,
            Self::Collection(collection, selector) => collection.list(selector).await,
        }
    }
}
