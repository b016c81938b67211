use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use cozystack_models::{DynamicApp, catalog};
use cozystack_schema::Catalog;
use cozystack_validate::Validator;
use k8s_openapi::jiff::Timestamp;

use super::{contents::Stored, outcome::DryRun};
use crate::{
    Refusal,
    sync::{
        blocker::Blocker,
        cluster::{Discovery, Namespaces, Presence},
        inventory::{Inventory, reason_to_retain},
        key::Key,
        live::Live,
        resource::Target,
    },
};

/// The cluster, as far as it concerns one set.
pub(crate) struct Snapshot {
    pub(crate) inventory: Inventory,
    /// What the inventory lists.
    pub(crate) listed: BTreeSet<Key>,
    /// Every key of the set, those of `unreadable` too.
    pub(crate) members: HashSet<Key>,
    pub(crate) discovery: Discovery,
    /// The live catalog, with the kinds that the set defines. Empty if no application is concerned.
    pub(crate) catalog: Catalog,
    pub(crate) namespaces: Namespaces,
    pub(crate) creates_inventory_namespace: bool,
    pub(crate) desired: Vec<Desired>,
    /// The objects whose kind is not served, or that the caller may not read.
    pub(crate) unreadable: Vec<Blocker>,
    /// By namespace.
    pub(crate) validations: BTreeMap<String, Validation>,
    pub(crate) candidates: Vec<PruneCandidate>,
    /// What is in each Tenant, Namespace or CRD that is to be pruned.
    pub(crate) contents: HashMap<Key, Vec<Stored>>,
    /// Why the client would refuse to delete an application.
    pub(crate) delete_refusals: HashMap<Key, Refusal>,
    /// The permissions that the sync needs and lacks.
    pub(crate) denied: Vec<Blocker>,
    pub(crate) now: Timestamp,
}

/// An object of the set, beside what is stored.
pub(crate) struct Desired {
    pub(crate) target: Target,
    /// Its position in the set.
    pub(crate) position: usize,
    pub(crate) live: Option<Live>,
    pub(crate) dry_run: DryRun,
    /// Whether the set brings or changes the definition of its kind.
    pub(crate) awaits_definition: bool,
}

/// What the applications of one namespace are validated with.
pub(crate) struct Validation {
    /// It has the namespace's facts and the caller's settings.
    pub(crate) validator: Validator,
    /// The stored applications that the set's may refer to.
    pub(crate) related: Vec<DynamicApp>,
}

/// An object that the inventory lists and the set lacks.
pub(crate) enum PruneCandidate {
    Exists(Target, Live),
    /// It does not exist, or is only another kind's view of an object.
    Gone(Key),
    /// It stays in the inventory, since nothing can be told about it now for this reason.
    Unknown(Key, String),
}

impl Snapshot {
    pub(crate) fn empty(inventory: Inventory) -> Self {
        Self {
            inventory,
            listed: BTreeSet::new(),
            members: HashSet::new(),
            discovery: Discovery::default(),
            catalog: catalog::from_definitions([]),
            namespaces: Namespaces::default(),
            creates_inventory_namespace: false,
            desired: Vec::new(),
            unreadable: Vec::new(),
            validations: BTreeMap::new(),
            candidates: Vec::new(),
            contents: HashMap::new(),
            delete_refusals: HashMap::new(),
            denied: Vec::new(),
            now: Timestamp::UNIX_EPOCH,
        }
    }

    /// Whether a ConfigMap inventory gains entries.
    pub(crate) fn records_members(&self) -> bool {
        self.inventory.key().is_some() && !self.members.iter().all(|key| self.listed.contains(key))
    }

    /// Whether this namespace exists, or does by the time that its objects are written.
    pub(crate) fn has_namespace(&self, name: &str) -> bool {
        matches!(
            self.namespaces.presence(name),
            Presence::Present | Presence::Hidden
        ) || self.namespaces.is_pending(name)
            || self.creates_inventory_namespace && name == self.inventory.namespace()
    }

    /// The candidates that exist and that nothing retains.
    pub(crate) fn prunable(&self) -> impl Iterator<Item = (&Target, &Live)> {
        self.candidates
            .iter()
            .filter_map(|candidate| match candidate {
                PruneCandidate::Exists(target, live)
                    if reason_to_retain(&self.inventory, live).is_none() =>
                {
                    Some((target, live))
                }
                _ => None,
            })
    }
}
