//! What this client wrote lately, so that it never builds on a read that lags behind that.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use cozystack_models::{Application, Observed};
use kube::core::{Selector, SelectorExt};
use tokio::{sync::OwnedMutexGuard, time::Instant};

use crate::{
    ObjectId,
    content::{content_digest, version},
    last_write::LastWrite,
    locked,
};

/// How long reads may lag before that is an error. The longest lag measured was 72 ms.
pub(crate) const LONGEST_LAG: Duration = Duration::from_secs(30);
/// How long after one replica has shown a new object another may still answer 404.
const REPLICAS_AGREE: Duration = Duration::from_secs(2);
/// A write is remembered for longer than a reader waits for it, so that the reader gets an error.
const REMEMBERED: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(crate) struct OwnWrites(Mutex<State>);

#[derive(Default)]
struct State {
    writes: BTreeMap<ObjectId, Write>,
    locks: HashMap<ObjectId, Weak<tokio::sync::Mutex<()>>>,
    /// The requests that were cancelled or got no response, and when.
    doubts: BTreeMap<ObjectId, (Sent, Instant)>,
    sweep_at_size: usize,
}

#[derive(Clone)]
pub(crate) enum Sent {
    /// With its record's `id`.
    Write(String),
    /// With the object's `uid`.
    Delete(Option<String>),
}

/// A request that is in doubt unless it is [answered](Self::answered).
pub(crate) struct InFlight<'a> {
    own_writes: &'a OwnWrites,
    request: Option<(ObjectId, Sent)>,
}

struct Write {
    at: Instant,
    /// The `resourceVersion` that a read must reach.
    version: Option<u64>,
    /// The `uid` of an object that a read must show as terminating, or not at all.
    deleted: Option<String>,
    /// Until when a 404 means a lagging read, and not somebody's delete.
    exists_until: Instant,
    /// Which lists must hold the object.
    labels: BTreeMap<String, String>,
    /// Its record's `id`.
    id: String,
    /// Digests of the last few versions that this client replaced.
    replaced: Vec<String>,
}

impl OwnWrites {
    /// Waits until no other task of this client is writing the object.
    pub(crate) async fn lock(&self, object: &ObjectId) -> OwnedMutexGuard<()> {
        let lock = {
            let mut state = locked(&self.0);
            state.sweep();
            let slot = state.locks.entry(object.clone()).or_default();
            let lock = slot.upgrade().unwrap_or_default();
            *slot = Arc::downgrade(&lock);
            lock
        };
        lock.lock_owned().await
    }

    pub(crate) fn sending(&self, object: &ObjectId, sent: Sent) -> InFlight<'_> {
        InFlight {
            own_writes: self,
            request: Some((object.clone(), sent)),
        }
    }

    /// The requests in doubt for one name, or for all beside `sibling`, that reads may still lack.
    pub(crate) fn in_doubt(&self, sibling: &ObjectId, name: Option<&str>) -> Vec<(ObjectId, Sent)> {
        let state = locked(&self.0);
        let doubts = state.doubts.iter().filter(|(object, (_, at))| {
            (&object.kind, &object.namespace) == (&sibling.kind, &sibling.namespace)
                && name.is_none_or(|name| name == object.name)
                && at.elapsed() < REMEMBERED
        });
        doubts
            .map(|(object, (sent, _))| (object.clone(), sent.clone()))
            .collect()
    }

    /// Ends a doubt with what the server really holds, which reads must show from now on.
    pub(crate) fn resolve<K: Application>(
        &self,
        object: &ObjectId,
        sent: &Sent,
        now: Option<&Observed<K>>,
    ) {
        match (now, sent) {
            (Some(live), _) => self.wrote(object, live, None),
            (None, Sent::Delete(uid)) => self.deleted(object, uid.clone()),
            (None, Sent::Write(_)) => drop(locked(&self.0).doubts.remove(object)),
        }
    }

    /// Notes what the server stored, over `base` or as a new object.
    pub(crate) fn wrote<K: Application>(
        &self,
        object: &ObjectId,
        stored: &Observed<K>,
        base: Option<&Observed<K>>,
    ) {
        const REPLACED_VERSIONS: usize = 4;
        let (at, state) = (Instant::now(), &mut *locked(&self.0));
        let earlier = state.writes.remove(object);
        let exists_until = match base {
            Some(_) => earlier.as_ref().map_or(at, |write| write.exists_until),
            None if stored.is_terminating() => at,
            None => at + LONGEST_LAG,
        };
        let replaced = earlier.into_iter().flat_map(|write| write.replaced);
        let replaced = base.map(content_digest).into_iter().chain(replaced);
        let write = Write {
            at,
            version: version(stored),
            deleted: None,
            exists_until,
            labels: stored.metadata().labels.clone().unwrap_or_default(),
            id: LastWrite::of(stored).id,
            replaced: replaced.take(REPLACED_VERSIONS).collect(),
        };
        state.doubts.remove(object);
        state.writes.insert(object.clone(), write);
    }

    /// Makes reads also show a later write, which repaired one of ours.
    pub(crate) fn saw(&self, object: &ObjectId, version: u64) {
        if let Some(write) = locked(&self.0).writes.get_mut(object) {
            write.version = write.version.max(Some(version));
        }
    }

    pub(crate) fn deleted(&self, object: &ObjectId, uid: Option<String>) {
        let (at, state) = (Instant::now(), &mut *locked(&self.0));
        let write = Write {
            at,
            version: state.writes.get(object).and_then(|earlier| earlier.version),
            deleted: uid,
            exists_until: at,
            labels: BTreeMap::new(),
            id: String::new(),
            replaced: Vec::new(),
        };
        state.doubts.remove(object);
        state.writes.insert(object.clone(), write);
    }

    /// Whether the record of this `id` is that of this client's last write.
    pub(crate) fn is_own(&self, object: &ObjectId, id: &str) -> bool {
        locked(&self.0)
            .writes
            .get(object)
            .is_some_and(|write| write.id == id)
    }

    /// Whether this client has lately written over the version of this content digest.
    pub(crate) fn has_replaced(&self, object: &ObjectId, digest: &str) -> bool {
        let state = locked(&self.0);
        let write = state.writes.get(object);
        write.is_some_and(|write| write.replaced.iter().any(|it| it == digest))
    }

    /// Whether a read, or a 404, shows this client's last write of the object.
    pub(crate) fn accepts<K: Application>(
        &self,
        object: &ObjectId,
        read: Option<&Observed<K>>,
    ) -> bool {
        let writes = &mut locked(&self.0).writes;
        writes
            .get_mut(object)
            .is_none_or(|write| write.accepts(read))
    }

    /// Like [`accepts`](Self::accepts), for a list.
    pub(crate) fn accepts_list<K: Application>(
        &self,
        kind: &str,
        namespace: &str,
        items: &[Observed<K>],
        selector: &Selector,
    ) -> bool {
        let listed: HashMap<_, _> = items.iter().map(|item| (item.name(), item)).collect();
        let first = ObjectId::new(kind, namespace, "");
        let writes = &mut locked(&self.0).writes;
        writes
            .range_mut(&first..)
            .take_while(|(id, _)| id.kind == first.kind && id.namespace == first.namespace)
            .all(|(id, write)| {
                let item = listed.get(id.name.as_str()).copied();
                (item.is_none() && !selector.matches(&write.labels)) || write.accepts(item)
            })
    }
}

impl State {
    /// Sweeps only once the maps have doubled, so that a write costs constant time on average.
    fn sweep(&mut self) {
        if self.locks.len() >= self.sweep_at_size {
            self.writes
                .retain(|_, write| write.at.elapsed() < REMEMBERED);
            self.doubts.retain(|_, (_, at)| at.elapsed() < REMEMBERED);
            self.locks.retain(|_, lock| lock.strong_count() > 0);
            self.sweep_at_size = self.locks.len() + self.writes.len() + 64;
        }
    }
}

impl Write {
    fn accepts<K: Application>(&mut self, read: Option<&Observed<K>>) -> bool {
        let now = Instant::now();
        let Some(read) = read else {
            return now >= self.exists_until;
        };
        let is_older = version(read).is_some_and(|read| Some(read) < self.version);
        let is_undeleted =
            self.deleted.is_some() && self.deleted == read.metadata().uid && !read.is_terminating();
        if is_older || is_undeleted {
            return self.at.elapsed() >= REMEMBERED;
        }
        self.exists_until = self.exists_until.min(now + REPLICAS_AGREE);
        true
    }
}

impl InFlight<'_> {
    pub(crate) fn answered(mut self) {
        self.request = None;
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        if let Some((object, sent)) = self.request.take() {
            let doubts = &mut locked(&self.own_writes.0).doubts;
            doubts.insert(object, (sent, Instant::now()));
        }
    }
}
