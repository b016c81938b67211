//! Every version of one application from now on.
//!
//! The server checks no `resourceVersion` and reads come from a cache, so only an open watch shows
//! what a write replaced. Where none can be opened, reads stand in and may skip versions.

use std::{sync::Arc, time::Duration};

use cozystack_models::{DynamicApp, Observed};
use tokio::time::timeout;

use crate::{
    Error, ObjectId,
    content::{content_digest, is_same_content, version},
    last_write::{LastWrite, ReadyStamp},
    own_writes::OwnWrites,
    poll::Poll,
    transport::{Change, Changes, Transport, Url},
};

/// Far longer than a request takes, so that what has not shown by then was not stored.
pub(crate) const SHOWS_WITHIN: Duration = Duration::from_secs(2);
/// How long a watch may take to open, and then to show what it must show.
const WATCH_ANSWERS_WITHIN: Duration = Duration::from_secs(5);

type Live = Observed<DynamicApp>;

pub(crate) struct History {
    transport: Transport,
    own_writes: Arc<OwnWrites>,
    collection: Url,
    object: ObjectId,
    watch: Option<Changes>,
    /// Whether the server has shown the application, or that there is none, since the watch opened.
    is_synced: bool,
    versions: Vec<Version>,
    is_deleted: bool,
}

/// What one write stored, with the latest status.
pub(crate) struct Version {
    pub(crate) live: Live,
    pub(crate) record: LastWrite,
    /// The `resourceVersion` at which it first showed.
    pub(crate) number: u64,
}

impl History {
    pub(super) async fn open(
        transport: Transport,
        own_writes: Arc<OwnWrites>,
        collection: Url,
        object: ObjectId,
    ) -> Result<Self, Error> {
        let mut history = Self {
            transport,
            own_writes,
            collection,
            object,
            watch: None,
            is_synced: false,
            versions: Vec::new(),
            is_deleted: false,
        };
        history.reopen().await;
        Ok(history)
    }

    /// Opens the watch again if it has ended.
    pub(crate) async fn reopen(&mut self) {
        let selector = format!("metadata.name={}", self.object.name);
        let url = self.collection.clone().with("fieldSelector", &selector);
        let mut poll = Poll::within(WATCH_ANSWERS_WITHIN);
        while self.watch.is_none() {
            self.is_synced = false;
            match poll.run(self.transport.watch(url.clone())).await {
                Some(Ok(watch)) => self.watch = Some(watch),
                Some(Err(failure))
                    if (failure.is_in_doubt() || failure.is_turned_away())
                        && poll.pause().await => {}
                _ => return,
            }
        }
    }

    /// Begins with a read that was made before the watch opened.
    pub(crate) fn after(mut self, read: &Live) -> Self {
        self.versions.push(Version::of(read.clone()));
        self
    }

    pub(crate) fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// The application as it is now, unless it is gone.
    pub(crate) fn latest(&self) -> Option<&Live> {
        self.last_shown().filter(|_| !self.is_deleted)
    }

    /// The application as it was last shown, also if it is gone.
    pub(crate) fn last_shown(&self) -> Option<&Live> {
        self.versions.last().map(|version| &version.live)
    }

    /// Whether no version can have been skipped lately.
    pub(crate) fn is_watching(&self) -> bool {
        self.watch.is_some()
    }

    /// Where the write of this `id` stands.
    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.versions.iter().position(|it| it.record.id == id)
    }

    /// Takes in all that has happened so far.
    pub(crate) async fn catch_up(&mut self) -> Result<(), Error> {
        // A watch says nothing of an application that is gone.
        if self.is_watching() && !self.until(WATCH_ANSWERS_WITHIN, |it| it.is_synced).await? {
            self.watch = None;
        }
        self.until(Duration::ZERO, |_| false).await.map(drop)
    }

    /// Waits for something that the server has accepted, and so must show.
    pub(crate) async fn expect(&mut self, shows: impl Fn(&Self) -> bool) -> Result<bool, Error> {
        self.until(WATCH_ANSWERS_WITHIN, shows).await
    }

    /// Takes in changes until a condition holds, and returns whether it does.
    pub(crate) async fn until(
        &mut self,
        limit: Duration,
        holds: impl Fn(&Self) -> bool,
    ) -> Result<bool, Error> {
        let mut poll = Poll::within(limit);
        while !holds(self) {
            let Some(watch) = &mut self.watch else {
                self.read().await?;
                if holds(self) || !poll.pause().await {
                    return Ok(holds(self));
                }
                continue;
            };
            match timeout(poll.left(), watch.next()).await {
                Ok(Some(Ok(change))) => self.take_in(change),
                Ok(_) => self.watch = None,
                Err(_) => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Takes the current `resourceVersion` from a read, for a server that refused ours.
    pub(crate) async fn refresh_version(&mut self) -> Result<(), Error> {
        if let (Some(read), Some(last)) = (self.get().await?, self.versions.last_mut())
            && is_same_content(&read, &last.live)
        {
            last.live = read;
        }
        Ok(())
    }

    async fn get(&self) -> Result<Option<Live>, Error> {
        let url = self.collection.join(&self.object.name)?;
        self.transport.get(url, &self.object).await
    }

    async fn read(&mut self) -> Result<(), Error> {
        let read = self.get().await?;
        if self.own_writes.accepts(&self.object, read.as_ref()) {
            match read {
                Some(live) if self.is_past(&live) => {}
                Some(live) => self.take_in(Change::Added(live)),
                None => self.is_deleted = true,
            }
            self.is_synced = true;
        }
        Ok(())
    }

    fn take_in(&mut self, change: Change<Live>) {
        let live = match change {
            Change::Modified(_) if !self.is_synced || self.is_deleted => return,
            Change::Modified(live) if self.is_past(&live) || !self.is_news(&live) => return,
            Change::Modified(live) | Change::Added(live) => {
                self.is_deleted = false;
                live
            }
            Change::Deleted(last) => {
                self.is_deleted = true;
                last
            }
        };
        self.is_synced = true;
        match self.versions.last_mut() {
            Some(last) if is_same_content(&last.live, &live) => last.live = live,
            _ => self.versions.push(Version::of(live)),
        }
    }

    /// A monitor's event is made from the server's cache, and can show a version that is over.
    fn is_past(&self, live: &Live) -> bool {
        let Some((last, earlier)) = self.versions.split_last() else {
            return false;
        };
        if is_same_content(&last.live, live) {
            return false;
        }
        let id = LastWrite::of(live).id;
        let was_built_on = |it: &Version| !id.is_empty() && it.record.after == id;
        earlier.iter().any(|it| is_same_content(&it.live, live))
            || (self.position(&id).is_none() && was_built_on(&self.versions[0]))
            || self
                .own_writes
                .has_replaced(&self.object, &content_digest(live))
    }

    /// A new version alone is no news, since it may be a monitor's.
    fn is_news(&self, live: &Live) -> bool {
        let Some(last) = self.last_shown().filter(|last| is_same_content(last, live)) else {
            return true;
        };
        let state = |it: &Live| (it.is_terminating(), ReadyStamp::of(it));
        version(live) > version(last)
            && state(live) != state(last)
            && (live.is_terminating() || !last.is_terminating())
    }
}

impl Version {
    fn of(live: Live) -> Self {
        Self {
            record: LastWrite::of(&live),
            number: version(&live).unwrap_or_default(),
            live,
        }
    }
}
