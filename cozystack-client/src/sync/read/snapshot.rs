use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use cozystack_models::{DynamicApp, catalog};
use cozystack_schema::Catalog;
use cozystack_validate::{Finding, Validator};

use super::{contents::Stored, outcome::DryRun};
use crate::{
    ObjectId,
    sync::{
        blocker::Blocker,
        cluster::{Discovery, Namespaces, Presence},
        inventory::{Entries, Inventory},
        key::Key,
        live::Live,
        options::Options,
        resource::Target,
    },
};

/// The cluster, as far as it concerns one set.
pub(crate) struct Snapshot {
    pub(crate) inventory: Inventory,
    pub(crate) prunes: bool,
    /// The ConfigMap of the inventory's name. For the label store, that is the set's former one.
    pub(crate) entries: Entries,
    /// Whether the set has a former ConfigMap that the caller may not read.
    pub(crate) has_hidden_entries: bool,
    /// Where the label store looks, beside the tenant namespaces.
    pub(crate) named_namespaces: BTreeSet<String>,
    /// What the inventory lists, in either store.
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
    /// Those that took a read, before the validator's settings.
    pub(crate) findings: Vec<Finding>,
    pub(crate) candidates: Vec<PruneCandidate>,
    /// What is in each Tenant, Namespace or CRD that is to be pruned.
    pub(crate) contents: HashMap<Key, Vec<Stored>>,
    /// What may have an owner that is to be pruned, or be a claim of a StatefulSet that shrinks.
    pub(crate) neighbours: Vec<Stored>,
    /// For an application that is to be pruned, those that will still need it, if any.
    pub(crate) users: HashMap<Key, Vec<ObjectId>>,
    /// The permissions that the sync needs and lacks.
    pub(crate) denied: Vec<Blocker>,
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
    Gone(Key),
    /// The same object is listed under another kind too.
    Alias(Key),
    /// It stays in the inventory, since nothing can be told about it now for this reason.
    Unknown(Key, String),
}

impl PruneCandidate {
    pub(crate) fn key(&self) -> &Key {
        match self {
            Self::Exists(Target { key, .. }, _)
            | Self::Gone(key)
            | Self::Alias(key)
            | Self::Unknown(key, _) => key,
        }
    }

    pub(crate) fn existing(&self) -> Option<(&Target, &Live)> {
        match self {
            Self::Exists(target, live) => Some((target, live)),
            _ => None,
        }
    }
}

impl Snapshot {
    pub(crate) fn empty(inventory: Inventory) -> Self {
        Self {
            inventory,
            prunes: true,
            entries: Entries::default(),
            has_hidden_entries: false,
            named_namespaces: BTreeSet::new(),
            listed: BTreeSet::new(),
            members: HashSet::new(),
            discovery: Discovery::default(),
            catalog: catalog::from_definitions([]),
            namespaces: Namespaces::default(),
            creates_inventory_namespace: false,
            desired: Vec::new(),
            unreadable: Vec::new(),
            validations: BTreeMap::new(),
            findings: Vec::new(),
            candidates: Vec::new(),
            contents: HashMap::new(),
            neighbours: Vec::new(),
            users: HashMap::new(),
            denied: Vec::new(),
        }
    }

    /// The entries that a ConfigMap inventory gains: new members, and what only labels recorded.
    pub(crate) fn to_record(&self) -> Vec<Key> {
        if self.inventory.key().is_none() {
            return Vec::new();
        }
        let carried = self.candidates.iter().filter_map(PruneCandidate::existing);
        let carried = carried
            .map(|(target, _)| &target.key)
            .filter(|key| self.inventory.check_member(key).is_ok());
        let keys = self.members.iter().chain(carried);
        keys.filter(|key| !self.entries.keys.contains(key))
            .cloned()
            .collect()
    }

    /// The entries that the ConfigMap loses after the prune.
    pub(crate) fn to_forget(&self) -> Vec<Key> {
        let is_settled =
            |it: &&PruneCandidate| self.prunes && !matches!(it, PruneCandidate::Unknown(..));
        let settled = self
            .candidates
            .iter()
            .filter(is_settled)
            .map(PruneCandidate::key);
        if self.inventory.key().is_some() {
            return settled.cloned().collect();
        }
        let covered = settled.chain(&self.members);
        covered
            .filter(|key| self.entries.keys.contains(key))
            .cloned()
            .collect()
    }

    /// Whether the inventory is a ConfigMap, and the sync writes anything.
    pub(crate) fn needs_lock(&self, options: &Options) -> bool {
        self.inventory.key().is_some()
            && (self
                .desired
                .iter()
                .any(|it| it.dry_run.outcome.action().is_some())
                || options.destroy && self.entries.exists
                || !self.to_record().is_empty()
                || !self.to_forget().is_empty())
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
        let existing = self.candidates.iter().filter_map(PruneCandidate::existing);
        existing.filter(|(_, live)| self.prunes && self.inventory.reason_to_retain(live).is_none())
    }
}
