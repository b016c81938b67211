use std::collections::HashSet;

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
}

/// The side of a plan that is executed. It holds secrets.
pub(crate) struct Steps {
    /// By stage, as are the deletions.
    pub(crate) writes: Vec<Write>,
    /// The unchanged objects that were not ready.
    pub(crate) unready: Vec<Target>,
    pub(crate) deletions: Vec<Deletion>,
    /// The entries that a ConfigMap inventory loses after the prune.
    pub(crate) to_forget: Vec<Key>,
    /// Whether a ConfigMap inventory gains entries.
    pub(crate) records_members: bool,
    pub(crate) creates_inventory_namespace: bool,
    pub(crate) members: HashSet<Key>,
    pub(crate) namespaces: Namespaces,
    pub(crate) discovery: Discovery,
    pub(crate) catalog: Catalog,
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
    pub(crate) uid: Option<String>,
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
