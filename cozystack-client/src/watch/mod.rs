//! A watch that loses no deletion.
//!
//! The server starts every watch from the present, with an ADDED for each object, and says nothing
//! of what was deleted while none was open. So after each connect a list finds out what is gone.

mod tracker;

use std::{fmt, pin::pin, time::Duration};

use cozystack_models::{Application, Observed};
use futures::{
    StreamExt,
    future::{Either, select},
    stream::{self, BoxStream},
};
use http_body_util::BodyExt;
use kube::{client::Body, core::Selector};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep_until};

use self::tracker::Tracker;
use crate::{
    Error,
    collection::Collection,
    transport::{Request, decode},
};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(16);
const SERVER_ENDS_IT_AFTER: &str = "290";
/// A connection that outlives the above is half-open.
const DEAD_AFTER: Duration = Duration::from_secs(320);

/// One thing that a [`Watch`] saw.
#[derive(Clone)]
#[non_exhaustive]
pub enum Event<K> {
    /// The application exists, and is new to this watch or has changed.
    Applied(Observed<K>),
    /// The application is gone, or no longer matches. This is its last known state.
    Deleted(Observed<K>),
    /// Every application that existed when the watch began has been reported. It comes once.
    Synced,
}

/// The changes to some applications, for as long as it is held. Made by [`Apps::watch`](crate::Apps::watch).
pub struct Watch<K>(BoxStream<'static, Result<Event<K>, Error>>);

impl<K: Application> Watch<K> {
    pub(crate) fn of(collection: Collection, selector: Selector) -> Self {
        let watcher = Watcher {
            collection,
            selector,
            tracker: Tracker::new(),
            connection: None,
            connect_at: Instant::now(),
            pause: FIRST_PAUSE,
        };
        let step = |mut watcher: Watcher<K>| async { Some((watcher.next().await, watcher)) };
        Self(stream::unfold(watcher, step).boxed())
    }
}

impl<K> Watch<K> {
    /// The next event. It reconnects by itself, and is safe to cancel.
    ///
    /// An error does not end the watch: it reports a refusal, an outage or one unreadable event,
    /// and the next call goes on, after a pause if need be.
    pub async fn next(&mut self) -> Result<Event<K>, Error> {
        self.0.next().await.expect("the stream has no end")
    }
}

struct Watcher<K> {
    collection: Collection,
    selector: Selector,
    tracker: Tracker<K>,
    connection: Option<Connection>,
    connect_at: Instant,
    pause: Duration,
}

struct Connection {
    body: Body,
    unread: Vec<u8>,
    opened: Instant,
    /// When to list next, until a list and the events agree.
    list_at: Instant,
}

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(rename = "type")]
    change: &'a str,
    #[serde(borrow)]
    object: &'a RawValue,
}

impl<K: Application> Watcher<K> {
    async fn next(&mut self) -> Result<Event<K>, Error> {
        loop {
            if let Some(event) = self.tracker.take_event() {
                return Ok(event);
            }
            let Some(connection) = &mut self.connection else {
                self.connect().await?;
                continue;
            };
            if let Some(line) = connection.take_line() {
                self.read(&line)?;
            } else if !self.tracker.agrees_with_list() && Instant::now() >= connection.list_at {
                let age = connection.opened.elapsed();
                connection.list_at = Instant::now() + age.max(Duration::from_secs(1));
                self.tracker
                    .listed(&self.collection.list(&self.selector).await?);
            } else if !connection.receive(self.tracker.agrees_with_list()).await {
                if connection.opened.elapsed() > LONGEST_PAUSE {
                    self.pause = FIRST_PAUSE;
                }
                self.connection = None;
            }
        }
    }

    /// An outage is reported only once it has lasted, since the server restarts now and then.
    async fn connect(&mut self) -> Result<(), Error> {
        sleep_until(self.connect_at).await;
        self.connect_at = Instant::now() + self.pause;
        self.pause = (self.pause * 2).min(LONGEST_PAUSE);
        let url = self.collection.url().await?.selecting(&self.selector)?;
        let url = url
            .with("watch", "true")
            .with("timeoutSeconds", SERVER_ENDS_IT_AFTER);
        match self.collection.transport.open(&Request::get(url)).await {
            Ok(body) => {
                let opened = Instant::now();
                self.connection = Some(Connection {
                    body,
                    unread: Vec::new(),
                    opened,
                    list_at: opened,
                });
                self.tracker.reconnected();
                Ok(())
            }
            Err(failure) => {
                let asked = failure.retry_after().unwrap_or_default().min(DEAD_AFTER);
                self.connect_at = self.connect_at.max(Instant::now() + asked);
                match failure.about(&self.collection.id("")) {
                    error if error.is_transient() && self.pause < LONGEST_PAUSE => Ok(()),
                    error => Err(error),
                }
            }
        }
    }

    fn read(&mut self, line: &[u8]) -> Result<(), Error> {
        let request = format!("a watch of {}", self.collection.kind);
        let Line { change, object } = decode(line, &request)?;
        let object = || decode(object.get().as_bytes(), &request);
        match change {
            "ADDED" => self.tracker.changed(object()?),
            "MODIFIED" => self.tracker.modified(object()?),
            "DELETED" => self.tracker.deleted(object()?),
            "ERROR" => self.connection = None,
            _ => {}
        }
        Ok(())
    }
}

impl Connection {
    fn take_line(&mut self) -> Option<Vec<u8>> {
        let end = self.unread.iter().position(|byte| *byte == b'\n')?;
        Some(self.unread.drain(..=end).collect())
    }

    /// Waits for more bytes, or for the time of the next list. False if the connection has ended.
    async fn receive(&mut self, needs_no_list: bool) -> bool {
        let dead_at = self.opened + DEAD_AFTER;
        let wake_at = if needs_no_list {
            dead_at
        } else {
            self.list_at.min(dead_at)
        };
        match select(self.body.frame(), pin!(sleep_until(wake_at))).await {
            Either::Left((Some(Ok(frame)), _)) => {
                self.unread.extend(frame.into_data().unwrap_or_default());
                true
            }
            Either::Left(_) => false,
            Either::Right(_) => wake_at < dead_at,
        }
    }
}

impl<K: Application> fmt::Debug for Event<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Applied(live) => f.debug_tuple("Applied").field(live).finish(),
            Self::Deleted(last) => f.debug_tuple("Deleted").field(last).finish(),
            Self::Synced => f.write_str("Synced"),
        }
    }
}

impl<K> fmt::Debug for Watch<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}
