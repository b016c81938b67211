//! The applications of one kind in one namespace, as the layers below `Apps` read them.

mod history;

use std::{slice, sync::Arc, time::Duration};

use cozystack_models::{
    __private::{Verdict, set_verdict, with_marks_of},
    API_VERSION, Application, Observed,
};
use cozystack_schema::Definition;
use kube::core::Selector;

pub(crate) use self::history::{History, SHOWS_WITHIN, Version};
use crate::{
    Error, ObjectId,
    own_writes::{LONGEST_LAG, OwnWrites, Sent},
    platform::LiveCatalog,
    poll::Poll,
    release::{HelmRelease, Reads, Releases},
    transport::{Transport, Url},
};

/// No read through it is older than this client's own last write of the object.
#[derive(Clone)]
pub(crate) struct Collection {
    pub(crate) transport: Transport,
    pub(crate) live_catalog: Arc<LiveCatalog>,
    pub(crate) own_writes: Arc<OwnWrites>,
    pub(crate) releases: Releases,
    /// Adds the marks of a kind that the caller generated.
    pub(crate) with_marks: Option<fn(Definition) -> Definition>,
    pub(crate) kind: String,
    pub(crate) namespace: String,
}

impl Collection {
    pub(crate) fn id(&self, name: &str) -> ObjectId {
        ObjectId::new(&self.kind, &self.namespace, name)
    }

    pub(crate) async fn url(&self) -> Result<Url, Error> {
        let definition = self.live_catalog.names_of(&self.transport, &self.kind);
        let definition = definition.await?;
        Url::collection(API_VERSION, Some(&self.namespace), definition.plural())
    }

    /// The definition as last read, with its marks. Its defaults may have moved since.
    pub(crate) async fn definition<K: Application>(&self) -> Result<Definition, Error> {
        let definition = self.live_catalog.names_of(&self.transport, &self.kind);
        let with_marks = self.with_marks.unwrap_or(with_marks_of::<K>);
        Ok(with_marks(definition.await?))
    }

    /// One application, with no evidence.
    pub(crate) async fn read<K: Application>(
        &self,
        name: &str,
    ) -> Result<Option<Observed<K>>, Error> {
        let (url, object) = (self.url().await?.join(name)?, self.id(name));
        self.resolve_doubts(Some(name)).await?;
        let mut poll = while_reads_lag();
        loop {
            let mut read = self.transport.get(url.clone(), &object).await?;
            if self.own_writes.accepts(&object, read.as_ref()) {
                self.mask(read.as_mut_slice()).await?;
                return Ok(read);
            }
            if !poll.pause().await {
                return Err(still_lagging(&url));
            }
        }
    }

    /// The applications that match, with no evidence.
    pub(crate) async fn list<K: Application>(
        &self,
        selector: &Selector,
    ) -> Result<Vec<Observed<K>>, Error> {
        let url = self.url().await?.selecting(selector)?;
        let (kind, namespace) = (&self.kind, &self.namespace);
        self.resolve_doubts(None).await?;
        let mut poll = while_reads_lag();
        loop {
            let mut items = self.transport.list(url.clone(), kind).await?;
            if self
                .own_writes
                .accepts_list(kind, namespace, &items, selector)
            {
                self.mask(&mut items).await?;
                return Ok(items);
            }
            if !poll.pause().await {
                return Err(still_lagging(&url));
            }
        }
    }

    /// One application with its evidence, and its HelmRelease if the caller may read that.
    pub(crate) async fn read_with_release<K: Application>(
        &self,
        name: &str,
    ) -> Result<Option<(Observed<K>, Option<HelmRelease>)>, Error> {
        let mut poll = while_reads_lag();
        loop {
            let Some(mut live) = self.read(name).await? else {
                return Ok(None);
            };
            let release = self.attach_evidence(slice::from_mut(&mut live), false);
            let release = release.await?.pop().flatten();
            let definition = self.definition::<K>().await?;
            // The HelmRelease is never read from a cache, and so tells when the read lags.
            let lags = release
                .as_ref()
                .is_some_and(|it| !it.stores(&definition, &live));
            if !lags || poll.elapsed() > SHOWS_WITHIN || !poll.pause().await {
                return Ok(Some((live, release.filter(|_| !lags))));
            }
        }
    }

    /// Attaches to each read what is known of its Helm release, in one request or two for all.
    /// Returns the HelmReleases that the caller may read, and that hold the spec that was read.
    pub(crate) async fn with_evidence<K: Application>(
        &self,
        reads: &mut [Observed<K>],
    ) -> Result<Vec<Option<HelmRelease>>, Error> {
        let mut releases = self.attach_evidence(reads, false).await?;
        let definition = self.definition::<K>().await?;
        for (release, live) in releases.iter_mut().zip(&*reads) {
            release.take_if(|release| !release.stores(&definition, live));
        }
        Ok(releases)
    }

    /// An event must not be lost because its evidence cannot be read.
    pub(crate) async fn attach_evidence_to_events<K: Application>(
        &self,
        reads: &mut [Observed<K>],
    ) {
        if self.attach_evidence(reads, true).await.is_err() {
            let _ = self.mask(reads).await;
            for live in reads {
                set_verdict(live, Verdict::Unknown);
            }
        }
    }

    async fn attach_evidence<K: Application>(
        &self,
        items: &mut [Observed<K>],
        are_events: bool,
    ) -> Result<Vec<Option<HelmRelease>>, Error> {
        let reads = Reads {
            definition: &self.definition::<K>().await?,
            namespace: &self.namespace,
            items,
            are_events,
        };
        self.releases.attach_evidence(&self.transport, reads).await
    }

    async fn mask<K: Application>(&self, reads: &mut [Observed<K>]) -> Result<(), Error> {
        let definition = self.definition::<K>().await?;
        for live in reads {
            self.releases.memory.mask(&definition, live);
        }
        Ok(())
    }

    /// Begins the versions of one application, through a watch if one can be opened.
    pub(crate) async fn history(&self, name: &str) -> Result<History, Error> {
        let (transport, own_writes) = (self.transport.clone(), self.own_writes.clone());
        History::open(transport, own_writes, self.url().await?, self.id(name)).await
    }

    /// Finds out what became of writes that were cancelled or got no response. A read comes from
    /// a cache and may not show them, and a watch does.
    async fn resolve_doubts(&self, name: Option<&str>) -> Result<(), Error> {
        for (object, sent) in self.own_writes.in_doubt(&self.id(""), name) {
            let mut history = self.history(&object.name).await?;
            let shows = |history: &History| match &sent {
                Sent::Write(id) => history.position(id).is_some(),
                Sent::Delete(_) => history.latest().is_some_and(Observed::is_terminating),
            };
            history.until(SHOWS_WITHIN, shows).await?;
            self.own_writes.resolve(&object, &sent, history.latest());
        }
        Ok(())
    }
}

fn while_reads_lag() -> Poll {
    Poll::within(LONGEST_LAG).pausing(Duration::from_millis(10), Duration::from_millis(500))
}

fn still_lagging(url: &Url) -> Error {
    Error::BadAnswer {
        request: format!("GET {}", url.as_str()),
        reason: format!("after {LONGEST_LAG:?} it still lacks a write that the server accepted"),
    }
}
