//! What this client wrote lately, so that it never builds on a read that lags behind that.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use cozystack_models::{Application, Observed};
use kube::core::{Selector, SelectorExt};
use tokio::{sync::OwnedMutexGuard, time::Instant};

use crate::{ObjectId, locked};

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
    sweep_at_size: usize,
}

struct Write {
    at: Instant,
    /// The `resourceVersion` that a read must reach. Cozystack passes on etcd's, which only grow.
    version: Option<u64>,
    /// The `uid` of an object that a read must show as terminating, or not at all.
    deleted: Option<String>,
    /// Until when a 404 means a lagging read, and not somebody's delete.
    exists_until: Instant,
    /// Which lists must hold the object.
    labels: BTreeMap<String, String>,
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

    pub(crate) async fn take_turn(&self, object: &ObjectId) -> OwnedMutexGuard<()> {
        self.lock(object).await
    }

    pub(crate) fn wrote<K: Application>(
        &self,
        object: &ObjectId,
        answer: &Observed<K>,
        created: bool,
    ) {
        let at = Instant::now();
        let writes = &mut locked(&self.0).writes;
        let earlier = writes.get(object).map_or(at, |write| write.exists_until);
        let write = Write {
            at,
            version: version(answer),
            deleted: None,
            labels: answer.metadata().labels.clone().unwrap_or_default(),
            exists_until: if created { at + LONGEST_LAG } else { earlier },
        };
        writes.insert(object.clone(), write);
    }

    pub(crate) fn deleted<K: Application>(&self, object: &ObjectId, last: &Observed<K>) {
        let at = Instant::now();
        let write = Write {
            at,
            version: version(last),
            deleted: last.metadata().uid.clone(),
            exists_until: at,
            labels: BTreeMap::new(),
        };
        locked(&self.0).writes.insert(object.clone(), write);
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

fn version<K: Application>(read: &Observed<K>) -> Option<u64> {
    read.metadata().resource_version.as_ref()?.parse().ok()
}
