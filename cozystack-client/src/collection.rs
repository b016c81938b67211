//! The applications of one kind in one namespace, as the layers below `Apps` read them.

use std::{sync::Arc, time::Duration};

use cozystack_models::{API_VERSION, Application, Observed};
use kube::core::Selector;

use crate::{
    Error, ObjectId,
    own_writes::{LONGEST_LAG, OwnWrites},
    platform::LiveCatalog,
    poll::Poll,
    release::HelmRelease,
    transport::{Transport, Url},
};

/// No read through it is older than this client's own last write of the object.
#[derive(Clone)]
pub(crate) struct Collection {
    pub(crate) transport: Transport,
    pub(crate) live_catalog: Arc<LiveCatalog>,
    pub(crate) own_writes: Arc<OwnWrites>,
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

    pub(crate) async fn read<K: Application>(
        &self,
        name: &str,
    ) -> Result<Option<Observed<K>>, Error> {
        let (url, object) = (self.url().await?.join(name)?, self.id(name));
        let mut poll = while_reads_lag();
        loop {
            let read = self.transport.get(url.clone(), &object).await?;
            if self.own_writes.accepts(&object, read.as_ref()) {
                return Ok(read);
            }
            if !poll.pause().await {
                return Err(still_lagging(&url));
            }
        }
    }

    pub(crate) async fn list<K: Application>(
        &self,
        selector: &Selector,
    ) -> Result<Vec<Observed<K>>, Error> {
        let url = self.url().await?.selecting(selector)?;
        let (kind, namespace) = (&self.kind, &self.namespace);
        let mut poll = while_reads_lag();
        loop {
            let items = self.transport.list(url.clone(), kind).await?;
            if self
                .own_writes
                .accepts_list(kind, namespace, &items, selector)
            {
                return Ok(items);
            }
            if !poll.pause().await {
                return Err(still_lagging(&url));
            }
        }
    }

    /// Attaches to each read what is known of its Helm release.
    pub(crate) async fn with_evidence<K: Application>(
        &self,
        reads: &mut [Observed<K>],
    ) -> Result<Vec<Option<HelmRelease>>, Error> {
        Ok(reads.iter().map(|_| None).collect())
    }

    pub(crate) async fn attach_evidence_to_events<K: Application>(&self, _: &mut [Observed<K>]) {}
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
