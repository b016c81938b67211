//! The simulated platform's data. Controllers change it, and the API serves it.

pub(crate) mod labels;
mod lookups;
pub(crate) mod object;
pub(crate) mod queue;
pub(crate) mod record;
pub(crate) mod recorder;
pub(crate) mod release;
pub(crate) mod resources;
mod scheduling;
pub(crate) mod settings;
pub(crate) mod status;
pub(crate) mod store;
pub(crate) mod tables;
pub(crate) mod tenancy;
mod version;
pub(crate) mod watches;
pub(crate) mod workload;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use cozystack_schema::Catalog;
use cozystack_validate::Validator;
use serde_json::Value;
use tokio::sync::Notify;

use self::{
    object::Key,
    queue::WorkQueue,
    record::{BackupContents, HelmRecord},
    recorder::Recorder,
    release::HelmRelease,
    resources::Resources,
    settings::Settings,
    store::Store,
};
use crate::{Fault, Hook, Trouble, clock::Clock};

#[derive(Clone)]
pub(crate) enum NamespaceChange {
    Created(Value),
    Deleted(String),
}

pub(crate) type Task = Box<dyn FnOnce(&mut State) + Send>;

pub(crate) struct State {
    pub(crate) settings: Settings,
    pub(crate) catalog: Catalog,
    pub(crate) validator: Validator,
    pub(crate) store: Store,
    /// By namespace and release name. The store holds each one's published form.
    pub(crate) releases: BTreeMap<Key, HelmRelease>,
    pub(crate) records: BTreeMap<Key, HelmRecord>,
    pub(crate) queue: WorkQueue,
    pub(crate) hooks: BTreeMap<Key, Hook>,
    /// While it is on, a HelmRelease's changes wait to be published as one.
    pub(crate) batching: bool,
    pub(crate) recorder: Recorder,
    /// By the key of their Backup.
    pub(crate) backups: BTreeMap<Key, BackupContents>,
    /// The monitors that have named each HelmRelease's application.
    pub(crate) monitors: BTreeMap<Key, BTreeSet<Key>>,
    /// Each namespace's own quota, and what it uses.
    pub(crate) quotas: BTreeMap<String, Resources>,
    pub(crate) usage: BTreeMap<String, Resources>,
    /// Each with the task that undoes it.
    pub(crate) troubles: BTreeMap<Key, (Trouble, Task)>,
    pub(crate) faults: Vec<Fault>,
    /// What the fallback has yet to be told.
    pub(crate) namespace_changes: Vec<NamespaceChange>,
    pub(crate) lag: Duration,
    pub(crate) clock: Clock,
    /// The present or, while a task runs, the moment at which it was due.
    pub(crate) now: Duration,
    /// Told when the first task of the agenda changes.
    pub(crate) rescheduled: Arc<Notify>,
    agenda: BTreeMap<(Duration, u64), Task>,
    serial: u64,
    last_address: u16,
}

impl State {
    pub(crate) fn new(settings: Settings, catalog: Catalog, clock: Clock) -> Self {
        Self {
            settings,
            validator: Validator::new(catalog.clone()),
            catalog,
            store: Store::default(),
            releases: BTreeMap::new(),
            records: BTreeMap::new(),
            queue: WorkQueue::default(),
            hooks: BTreeMap::new(),
            batching: false,
            recorder: Recorder::default(),
            backups: BTreeMap::new(),
            monitors: BTreeMap::new(),
            quotas: BTreeMap::new(),
            usage: BTreeMap::new(),
            troubles: BTreeMap::new(),
            faults: Vec::new(),
            namespace_changes: Vec::new(),
            lag: Duration::ZERO,
            clock,
            now: Duration::ZERO,
            rescheduled: Arc::default(),
            agenda: BTreeMap::new(),
            serial: 0,
            last_address: 0,
        }
    }

    pub(crate) fn timestamp(&self) -> String {
        self.clock.timestamp(self.now)
    }

    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub(crate) fn next_address(&mut self) -> u16 {
        self.last_address = self.last_address.wrapping_add(1);
        self.last_address
    }

    pub(crate) fn new_uid(&mut self) -> String {
        format!("c0275ac0-0000-4000-8000-{:012x}", self.next_serial())
    }

    /// Creates or replaces an object as a controller would: no checks, and no write if it is the
    /// same.
    pub(crate) fn upsert(&mut self, table: &str, mut object: Value) {
        let old = self.store.get(table, &Key::of(&object));
        if let Some(old) = old.filter(|it| it["metadata"].get("uid").is_some()) {
            for field in ["uid", "creationTimestamp", "resourceVersion"] {
                object["metadata"][field] = old["metadata"][field].clone();
            }
            if object == *old {
                return;
            }
        } else {
            object["metadata"]["uid"] = self.new_uid().into();
            object["metadata"]["creationTimestamp"] = self.timestamp().into();
        }
        self.store.put(table, object);
    }
}
