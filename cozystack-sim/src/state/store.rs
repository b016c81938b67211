//! Every object, by table, with its recent past and the watches on it.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use serde_json::Value;

use super::{
    object::{Change, Key},
    watches::Watches,
};

/// How many changes of a table a watch can resume over.
const HISTORY: usize = 1024;

#[derive(Default)]
struct Entry {
    current: Option<Arc<Value>>,
    /// Earlier states, oldest first, each with the moment until which a cached read shows it.
    cached: VecDeque<(Duration, Option<Arc<Value>>)>,
}

impl Entry {
    fn read(&self, cached_at: Option<Duration>) -> Option<&Value> {
        let stale = cached_at.and_then(|now| self.cached.iter().find(|(until, _)| *until > now));
        stale.map_or(&self.current, |(_, state)| state).as_deref()
    }
}

#[derive(Default)]
struct Table {
    entries: BTreeMap<Key, Entry>,
    history: VecDeque<Change>,
    forgotten_up_to: u64,
}

#[derive(Default)]
pub(crate) struct Store {
    tables: BTreeMap<String, Table>,
    version: u64,
    pub(crate) watches: Watches,
}

impl Store {
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn get(&self, table: &str, key: &Key) -> Option<&Value> {
        self.read(table, key, None)
    }

    /// The object as it is or, with `cached_at`, as a lagging cache shows it at that moment.
    pub(crate) fn read(
        &self,
        table: &str,
        key: &Key,
        cached_at: Option<Duration>,
    ) -> Option<&Value> {
        self.tables.get(table)?.entries.get(key)?.read(cached_at)
    }

    /// The objects of one namespace, or of all if it is empty.
    pub(crate) fn scan<'a>(
        &'a self,
        table: &str,
        namespace: &'a str,
        cached_at: Option<Duration>,
    ) -> impl Iterator<Item = &'a Value> + use<'a> {
        (self.tables.get(table).into_iter())
            .flat_map(move |table| table.entries.range(Key::new(namespace, "")..))
            .take_while(move |(key, _)| namespace.is_empty() || key.namespace == namespace)
            .filter_map(move |(_, entry)| entry.read(cached_at))
    }

    /// The changes after a version, or `None` if some of them are forgotten.
    pub(crate) fn changes_since(&self, table: &str, version: u64) -> Option<Vec<&Change>> {
        let Some(table) = self.tables.get(table) else {
            return Some(Vec::new());
        };
        let later = table.history.iter().filter(|each| each.version > version);
        (version >= table.forgotten_up_to).then(|| later.collect())
    }

    /// Stores the object under a new version.
    pub(crate) fn put(&mut self, table: &str, mut object: Value) -> Arc<Value> {
        object["metadata"]["resourceVersion"] = (self.version + 1).to_string().into();
        let object = Arc::new(object);
        self.change(table, Key::of(&object), Some(object.clone()));
        object
    }

    /// Uses up a version, as the write of an object that is not simulated would.
    pub(crate) fn skip_version(&mut self) {
        self.version += 1;
    }

    /// Replaces an object under the version that it has. Watches get the store's latest.
    pub(crate) fn amend(&mut self, table: &str, object: Value) {
        let key = Key::of(&object);
        let entries = self.tables.get_mut(table).map(|it| &mut it.entries);
        if let Some(entry) = entries.and_then(|entries| entries.get_mut(&key)) {
            let old = entry.current.replace(Arc::new(object));
            let new = entry.current.clone();
            let change = Change {
                version: self.version,
                is_from_monitor: true,
                old,
                new,
            };
            self.watches.notify(table, &key, &change);
        }
    }

    pub(crate) fn remove(&mut self, table: &str, key: &Key) {
        if self.get(table, key).is_some() {
            self.change(table, key.clone(), None);
        }
    }

    /// Removes all that a namespace holds.
    pub(crate) fn purge(&mut self, namespace: &str) {
        for table in self.tables.keys().cloned().collect::<Vec<_>>() {
            let keys: Vec<_> = self.scan(&table, namespace, None).map(Key::of).collect();
            keys.iter().for_each(|key| self.remove(&table, key));
        }
    }

    /// Keeps the object's present state in the cache for `lag`, whatever happens to it next.
    pub(crate) fn hold(&mut self, table: &str, key: &Key, now: Duration, lag: Duration) {
        let entries = &mut self.tables.entry(table.to_owned()).or_default().entries;
        let entry = entries.entry(key.clone()).or_default();
        if lag.is_zero() {
            entry.cached.clear();
        } else {
            entry.cached.retain(|(until, _)| *until > now);
            let state = entry.current.clone();
            entry.cached.push_back((now.saturating_add(lag), state));
        }
    }

    fn change(&mut self, table_name: &str, key: Key, new: Option<Arc<Value>>) {
        self.version += 1;
        let table = self.tables.entry(table_name.to_owned()).or_default();
        let entry = table.entries.entry(key.clone()).or_default();
        let old = std::mem::replace(&mut entry.current, new.clone());
        if new.is_none() && entry.cached.is_empty() {
            table.entries.remove(&key);
        }
        let version = self.version;
        let change = Change {
            version,
            is_from_monitor: false,
            old,
            new,
        };
        self.watches.notify(table_name, &key, &change);
        table.history.push_back(change);
        if table.history.len() > HISTORY
            && let Some(oldest) = table.history.pop_front()
        {
            table.forgotten_up_to = oldest.version;
        }
    }
}
