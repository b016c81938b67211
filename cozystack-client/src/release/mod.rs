//! What is known of the HelmRelease behind an application: read directly, or from Flux's Events.

mod events;
mod helm_release;
mod memory;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use cozystack_models::{
    __private::{Verdict, set_verdict},
    Application, Observed,
};
use cozystack_schema::Definition;
use tokio::time::Instant;

pub(crate) use self::{
    events::FluxEvents,
    helm_release::HelmRelease,
    memory::{Deletion, DeletionState, Memory},
};
use crate::{Error, locked, readiness::Events, transport::Transport};

/// For so long a caller who was refused HelmReleases does not ask again.
const REFUSAL_HOLDS: Duration = Duration::from_secs(300);

/// One caller's view of HelmReleases.
#[derive(Clone, Default)]
pub(crate) struct Releases {
    pub(crate) memory: Arc<Memory>,
    /// When each read was refused.
    refused: Arc<Mutex<HashMap<Read, Instant>>>,
}

/// The namespace, the kind, and whether it is a list.
type Read = (String, String, bool);

/// Reads of one kind in one namespace.
pub(crate) struct Reads<'a, K> {
    pub(crate) definition: &'a Definition,
    pub(crate) namespace: &'a str,
    pub(crate) items: &'a mut [Observed<K>],
    /// Some events of a watch have a monitor's `resourceVersion`.
    pub(crate) are_events: bool,
}

impl Releases {
    /// The same memory of what was written and of secrets to mask, and no permission taken over.
    pub(crate) fn for_another_identity(&self) -> Self {
        Self {
            memory: self.memory.clone(),
            refused: Arc::default(),
        }
    }

    /// Attaches a verdict to each read, and returns its HelmRelease, which may be newer.
    pub(crate) async fn attach_evidence<K: Application>(
        &self,
        transport: &Transport,
        reads: Reads<'_, K>,
    ) -> Result<Vec<Option<HelmRelease>>, Error> {
        let releases = self.read(transport, &reads).await?;
        let (definition, now) = (reads.definition, transport.now());
        let mut found = Vec::new();
        let mut undecided = Vec::new();
        for live in reads.items {
            self.memory.mask(definition, live);
            let release = live.metadata().uid.as_ref();
            let release = release.and_then(|uid| releases.get(uid)).cloned();
            let is_same_write = release.as_ref().map(|it| it.stores(definition, live));
            let verdict = release.as_ref().and_then(|it| it.verdict(live));
            found.push(release);
            match verdict {
                Some(Verdict::Current) if is_same_write == Some(false) => {
                    set_verdict(live, Verdict::Unknown);
                }
                Some(verdict) => {
                    if verdict == Verdict::Current {
                        self.memory.attribute(live, |it| it.confirm(live));
                    }
                    set_verdict(live, verdict);
                }
                None => {
                    if !reads.are_events {
                        self.memory.attribute(live, |it| it.observe(live, now));
                    }
                    let needs_events = self.memory.attribute(live, |it| it.needs_events(live));
                    undecided.push((live, needs_events));
                }
            }
        }
        let uids = undecided.iter().filter(|(_, needs_events)| *needs_events);
        let uids = uids.filter_map(|(live, _)| live.metadata().uid.clone());
        let events = match &Vec::from_iter(uids)[..] {
            [] => None,
            [uid] => FluxEvents::read(transport, reads.namespace, Some(uid)).await?,
            _ => FluxEvents::read(transport, reads.namespace, None).await?,
        };
        for (live, _) in undecided {
            let attempt = events.as_ref().map(|events| events.latest_attempt(live));
            let events = attempt.map_or(Events::NotRead, Events::Read);
            let verdict = self
                .memory
                .attribute(live, |it| it.decide(live, events, now));
            set_verdict(live, verdict);
        }
        Ok(found)
    }

    /// One HelmRelease, if the caller may read it.
    pub(crate) async fn get(
        &self,
        transport: &Transport,
        definition: &Definition,
        (namespace, name): (&str, &str),
    ) -> Result<Option<HelmRelease>, Error> {
        let name = definition.release_name(name);
        let key = (namespace.to_owned(), definition.kind().to_owned(), false);
        let get = HelmRelease::get(transport, namespace, &name);
        self.if_permitted(key, get).await
    }

    /// The HelmReleases of these reads, by `uid`.
    async fn read<K: Application>(
        &self,
        transport: &Transport,
        reads: &Reads<'_, K>,
    ) -> Result<HashMap<String, HelmRelease>, Error> {
        let (namespace, kind) = (reads.namespace, reads.definition.kind());
        let releases = match &reads.items[..] {
            [] => Vec::new(),
            [first, others @ ..] if others.iter().all(|it| it.name() == first.name()) => {
                let get = self.get(transport, reads.definition, (namespace, first.name()));
                Vec::from_iter(get.await?)
            }
            _ => {
                let key = (namespace.to_owned(), kind.to_owned(), true);
                let list = HelmRelease::list(transport, namespace, Some(kind));
                self.if_permitted(key, list).await?
            }
        };
        let by_uid = |release: HelmRelease| Some((release.metadata.uid.clone()?, release));
        Ok(releases.into_iter().filter_map(by_uid).collect())
    }

    async fn if_permitted<T: Default>(
        &self,
        key: (String, String, bool),
        read: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let refused_at = locked(&self.refused).get(&key).copied();
        if refused_at.is_some_and(|at| at.elapsed() < REFUSAL_HOLDS) {
            return Ok(T::default());
        }
        match read.await {
            Err(error) if error.is_out_of_reach() => {
                locked(&self.refused).insert(key, Instant::now());
                Ok(T::default())
            }
            read => read,
        }
    }
}
