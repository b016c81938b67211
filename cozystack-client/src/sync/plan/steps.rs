use std::collections::{BTreeMap, BTreeSet, HashSet};

use cozystack_schema::Catalog;
use cozystack_validate::Findings;
use serde::Serialize;

use super::order::Stage;
use crate::{
    Action, ObjectId,
    sync::{
        blocker::{Blocker, Reason},
        change::{Change, Kept},
        cluster::{Discovery, Namespaces},
        inventory::Inventory,
        key::Key,
        live::Live,
        read::Payload,
        resource::Target,
    },
};

/// The side of a plan that is shown. Every secret in it is masked.
#[derive(Debug, Serialize)]
pub(crate) struct Report {
    inventory: Inventory,
    pub(crate) changes: Vec<Change>,
    pub(crate) unchanged: Vec<ObjectId>,
    #[serde(rename = "kept")]
    pub(crate) retained: Vec<Kept>,
    pub(crate) findings: Findings,
    pub(crate) blockers: Vec<Blocker>,
    /// Each with the error.
    #[serde(
        rename = "unavailableGroups",
        skip_serializing_if = "BTreeMap::is_empty"
    )]
    pub(crate) unavailable_groups: BTreeMap<String, String>,
}

/// The side of a plan that is executed. It holds secrets.
pub(crate) struct Steps {
    /// By stage, as are the deletions. Within one, the applications with child releases come last.
    pub(crate) writes: Vec<Write>,
    /// The unchanged objects that were not ready.
    pub(crate) unready: Vec<Target>,
    pub(crate) deletions: Vec<Deletion>,
    /// The applications with child releases that Flux was still at work on.
    pub(crate) unfinished_parents: Vec<Target>,
    pub(crate) needs_lock: bool,
    /// The entries that the ConfigMap must have ahead of the writes.
    pub(crate) to_record: Vec<Key>,
    /// The entries that it loses after the prune.
    pub(crate) to_forget: Vec<Key>,
    pub(crate) baseline: Baseline,
    pub(crate) creates_inventory_namespace: bool,
    pub(crate) members: HashSet<Key>,
    pub(crate) namespaces: Namespaces,
    pub(crate) discovery: Discovery,
    pub(crate) catalog: Catalog,
}

/// What the plan saw, by which another sync's work can be told.
pub(crate) struct Baseline {
    /// That of the inventory's ConfigMap, unless it was locked.
    pub(crate) version: Option<String>,
    pub(crate) listed: BTreeSet<Key>,
    /// Where the label store looked, beside the tenant namespaces.
    pub(crate) namespaces: BTreeSet<String>,
    /// The set's objects, and those that the inventory is to forget.
    pub(crate) objects: Vec<(Target, Option<Live>)>,
}

/// One create or update.
pub(crate) struct Write {
    pub(crate) target: Target,
    pub(crate) stage: Stage,
    pub(crate) action: Action,
    pub(crate) payload: Payload,
    /// Whether an earlier stage brings or changes the definition of its kind.
    pub(crate) awaits_definition: bool,
}

/// One object to delete.
pub(crate) struct Deletion {
    pub(crate) target: Target,
    pub(crate) stage: Stage,
    pub(crate) live: Live,
}

impl Report {
    pub(super) fn new(inventory: Inventory) -> Self {
        Self {
            inventory,
            changes: Vec::new(),
            unchanged: Vec::new(),
            retained: Vec::new(),
            findings: Findings::new(),
            blockers: Vec::new(),
            unavailable_groups: BTreeMap::new(),
        }
    }

    pub(super) fn block(&mut self, key: &Key, reason: Reason) {
        self.blockers.push(Blocker::new(key, reason));
    }

    pub(super) fn retain(&mut self, key: &Key, reason: String) {
        let object = key.id();
        self.retained.push(Kept { object, reason });
    }
}
