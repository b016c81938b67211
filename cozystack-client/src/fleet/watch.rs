//! Many watches as one: for each kind, one across the cluster, or else one in each namespace.
//!
//! The namespaces are listed again and again, and never watched. The server hides a namespace's
//! events from a caller who has no RoleBinding in it, which is so both when it is made and when it
//! is deleted.

use std::{
    collections::{BTreeMap, HashMap, HashSet, VecDeque},
    pin::pin,
    time::Duration,
};

use cozystack_models::{Application, Observed};
use cozystack_schema::Definition;
use futures::{
    StreamExt,
    future::{self, Either},
    stream::{self, AbortHandle, BoxStream, SelectAll},
};
use tokio::time::{Instant, sleep_until};

use super::{Fleet, url_of};
use crate::{
    Error, Event, Watch,
    watch::{Source, events},
};

const NAMESPACES_EVERY: Duration = Duration::from_secs(10);
const KINDS_EVERY: Duration = Duration::from_secs(60);
/// After a sign that the namespaces have changed. Several signs in a row share one list.
const SOON: Duration = Duration::from_millis(250);

/// A kind, and a namespace or the whole cluster.
type Key = (String, Option<String>);
type Item<K> = Result<Event<K>, Error>;

pub(super) fn start<K: Application>(fleet: Fleet, only: Option<&'static str>) -> Watch<K> {
    let watcher = Watcher {
        fleet,
        only,
        kinds: BTreeMap::new(),
        by_namespace: HashSet::new(),
        namespaces: Vec::new(),
        kinds_due: Instant::now(),
        namespaces_due: None,
        members: HashMap::new(),
        merged: SelectAll::new(),
        unsynced: HashSet::new(),
        is_complete: false,
        is_synced: false,
        deleted: VecDeque::new(),
    };
    let step = |mut watcher: Watcher<K>| async { Some((watcher.next().await, watcher)) };
    Watch::new(stream::unfold(watcher, step).boxed())
}

struct Watcher<K> {
    fleet: Fleet,
    only: Option<&'static str>,
    kinds: BTreeMap<String, Definition>,
    /// The kinds that the caller may not watch across the cluster.
    by_namespace: HashSet<String>,
    namespaces: Vec<String>,
    kinds_due: Instant,
    namespaces_due: Option<Instant>,
    members: HashMap<Key, Member<K>>,
    merged: SelectAll<BoxStream<'static, (Key, Item<K>)>>,
    /// The members that have not reported what exists yet.
    unsynced: HashSet<Key>,
    /// Whether every kind has its members.
    is_complete: bool,
    is_synced: bool,
    /// What was last known in a namespace or of a kind that is gone.
    deleted: VecDeque<Observed<K>>,
}

struct Member<K> {
    stop: AbortHandle,
    known: HashMap<(Option<String>, String), Observed<K>>,
}

impl<K: Application> Watcher<K> {
    async fn next(&mut self) -> Item<K> {
        loop {
            if let Some(last) = self.deleted.pop_front() {
                return Ok(Event::Deleted(last));
            }
            if !self.is_synced && self.is_complete && self.unsynced.is_empty() {
                self.is_synced = true;
                return Ok(Event::Synced);
            }
            let due = self
                .namespaces_due
                .map_or(self.kinds_due, |due| due.min(self.kinds_due));
            if due <= Instant::now() {
                self.refresh().await?;
                continue;
            }
            let received = match future::select(self.merged.next(), pin!(sleep_until(due))).await {
                Either::Left((None, timer)) => {
                    timer.await;
                    None
                }
                Either::Left((received, _)) => received,
                Either::Right(_) => None,
            };
            if let Some(item) = received.and_then(|(key, item)| self.receive(key, item)) {
                return item;
            }
        }
    }

    /// Reads the kinds or the namespaces, whichever is due. A failure is tried again later.
    async fn refresh(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        if self.kinds_due <= now {
            self.kinds_due = now + NAMESPACES_EVERY;
            let kinds = self.fleet.kinds(self.only).await?.into_iter();
            self.kinds = kinds.map(|kind| (kind.kind().to_owned(), kind)).collect();
            self.kinds_due = now + KINDS_EVERY;
            self.is_complete |= self.by_namespace.is_empty();
        } else {
            self.namespaces_due = Some(now + NAMESPACES_EVERY);
            self.namespaces = self.fleet.namespace_names().await?;
            self.is_complete = true;
        }
        self.reconcile()
    }

    /// Starts the members that are missing, and stops those of namespaces and kinds that are gone.
    fn reconcile(&mut self) -> Result<(), Error> {
        let mut wanted = HashSet::new();
        for kind in self.kinds.keys() {
            if self.by_namespace.contains(kind) {
                wanted.extend(
                    self.namespaces
                        .iter()
                        .map(|name| (kind.clone(), Some(name.clone()))),
                );
            } else {
                wanted.insert((kind.clone(), None));
            }
        }
        for (key, member) in self.members.extract_if(|key, _| !wanted.contains(key)) {
            member.stop.abort();
            self.unsynced.remove(&key);
            self.deleted.extend(member.known.into_values());
        }
        wanted.retain(|key| !self.members.contains_key(key));
        for key in wanted {
            let source = Source {
                transport: self.fleet.transport.clone(),
                url: url_of(&self.kinds[&key.0], key.1.as_deref())?,
                kind: key.0.clone(),
            };
            let (items, stop) = stream::abortable(events::<K>(source));
            let known = HashMap::new();
            self.members.insert(key.clone(), Member { stop, known });
            self.unsynced.insert(key.clone());
            self.merged
                .push(items.map(move |item| (key.clone(), item)).boxed());
        }
        Ok(())
    }

    /// What to pass on of one member's event.
    fn receive(&mut self, key: Key, item: Item<K>) -> Option<Item<K>> {
        let member = self.members.get_mut(&key)?;
        let name_of =
            |live: &Observed<K>| (live.namespace().map(str::to_owned), live.name().to_owned());
        match &item {
            Ok(Event::Synced) => {
                self.unsynced.remove(&key);
                return None;
            }
            Ok(Event::Applied(live)) => drop(member.known.insert(name_of(live), live.clone())),
            Ok(Event::Deleted(last)) => drop(member.known.remove(&name_of(last))),
            Err(Error::Forbidden { .. })
                if key.1.is_none() && member.known.is_empty() && self.unsynced.contains(&key) =>
            {
                self.by_namespace.insert(key.0);
                self.is_complete = false;
                self.list_namespaces_soon();
                return None;
            }
            // The kind is not served yet, or the namespace is closed or gone. The member tries again.
            Err(error) if error.is_out_of_reach() && member.known.is_empty() => {
                self.unsynced.remove(&key);
                return None;
            }
            Err(_) => return Some(item),
        }
        let is_tenant = self
            .kinds
            .get(&key.0)
            .is_some_and(|kind| kind.facts().makes_namespace);
        if is_tenant && !self.by_namespace.is_empty() {
            self.list_namespaces_soon();
        }
        Some(item)
    }

    fn list_namespaces_soon(&mut self) {
        let soon = Instant::now() + SOON;
        self.namespaces_due = Some(self.namespaces_due.map_or(soon, |due| due.min(soon)));
    }
}
