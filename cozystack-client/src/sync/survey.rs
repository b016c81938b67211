//! All that a plan rests on, read from the cluster.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use cozystack_models::{GROUP, catalog};
use cozystack_schema::{Catalog, Definition};

use super::{
    Blocker, Error, Reason, Syncer,
    discovery::{Discovery, Resource, Target},
    key::Key,
    live::Live,
    namespaces::{Namespaces, Presence},
    set::Manifest,
};

/// The longest lag measured was 72 ms.
const READS_CATCH_UP: Duration = Duration::from_millis(500);

/// An object of the set, marked, beside what is stored.
pub(super) struct Wanted {
    pub(super) target: Target,
    pub(super) manifest: Manifest,
    pub(super) live: Option<Live>,
    /// Whether it is served in its version only once the set's definition of it is applied.
    pub(super) is_kind_coming: bool,
}

/// An object that the inventory lists and the set lacks.
pub(super) enum Leaver {
    Exists(Target, Live),
    Gone(Key),
    /// Nothing can be told about it now, for this reason.
    OutOfSight(Key, &'static str),
}

/// The cluster, as far as it concerns one set.
pub(super) struct Survey {
    pub(super) discovery: Discovery,
    /// The live catalog, with the kinds that the set defines. Empty if no application is concerned.
    pub(super) catalog: Catalog,
    pub(super) namespaces: Namespaces,
    pub(super) listed: BTreeSet<Key>,
    /// Every key of the set, those of `unplaced` too.
    pub(super) members: HashSet<Key>,
    pub(super) wanted: Vec<Wanted>,
    pub(super) leavers: Vec<Leaver>,
    /// The objects that have no kind to be written to, or that the caller may not read.
    pub(super) unplaced: Vec<Blocker>,
}

impl Survey {
    pub(super) async fn take(syncer: &Syncer, set: Vec<Manifest>) -> Result<Self, Error> {
        let mut discovery = Discovery::default();
        let listed = syncer.listed(&mut discovery, &set).await?;
        let keys = set.iter().map(|manifest| &manifest.key).chain(&listed);
        let mut groups: HashSet<&str> = keys.map(|key| key.group.as_str()).collect();
        let has_applications = groups.contains(GROUP);
        groups.insert("");
        discovery.learn(syncer, |it| groups.contains(it)).await?;
        let catalog = match has_applications && discovery.has_cozystack() {
            true => syncer.cozy.catalog().await?,
            false => catalog::from_definitions([]),
        };
        let mut survey = Self {
            discovery,
            catalog,
            namespaces: Namespaces::default(),
            listed,
            members: HashSet::new(),
            wanted: Vec::new(),
            leavers: Vec::new(),
            unplaced: Vec::new(),
        };
        survey.place(syncer, set)?;
        survey.read(syncer).await?;
        Ok(survey)
    }

    /// Finds each manifest's resource, and with that its namespace.
    fn place(&mut self, syncer: &Syncer, set: Vec<Manifest>) -> Result<(), Error> {
        let coming = self.kinds_defined_by(&set);
        for mut manifest in set {
            let key = &manifest.key;
            let fits =
                |it: &&Arc<Resource>| it.api_version == manifest.api_version && it.kind == key.kind;
            let served = self.discovery.versions(key.group_kind()).find(fits);
            let is_kind_coming = served.is_none();
            let resource = served.or_else(|| coming.iter().find(fits)).cloned();
            let resource =
                resource.filter(|_| !key.is_application() || self.catalog.get(&key.kind).is_some());
            match &resource {
                Some(resource) if !resource.is_namespaced => manifest.place(""),
                _ if key.namespace.is_empty() => manifest.place(&syncer.options.default_namespace),
                _ => {}
            }
            syncer.inventory.admit(&manifest)?;
            let key = manifest.key.clone();
            if !self.members.insert(key.clone()) {
                return Err(manifest.error(
                    "an earlier object has this kind, namespace and name; remove or rename one",
                ));
            }
            match resource {
                Some(resource) => self.wanted.push(Wanted {
                    target: Target { key, resource },
                    manifest,
                    live: None,
                    is_kind_coming,
                }),
                None => self.unplaced.push(Blocker {
                    object: key.id(),
                    reason: Reason::NotServed(manifest.api_version),
                }),
            }
        }
        Ok(())
    }

    fn kinds_defined_by(&mut self, set: &[Manifest]) -> Vec<Arc<Resource>> {
        let mut coming = Vec::new();
        for Manifest { key, json, .. } in set {
            if key.is_crd() {
                coming.extend(Resource::defined_by(json));
            } else if key.group_kind() == ("cozystack.io", "ApplicationDefinition")
                && let Ok(definition) = Definition::from_manifest(json)
                && self.catalog.get(definition.kind()).is_none()
            {
                coming.push(Resource::of_applications(&definition));
                self.catalog = catalog::extend(self.catalog.clone(), [definition]);
            }
        }
        coming
    }

    async fn read(&mut self, syncer: &Syncer) -> Result<(), Error> {
        let left = self.listed.iter().filter(|key| !self.members.contains(key));
        let left: Vec<_> = left.filter(|_| syncer.options.prune).collect();
        let set: Vec<_> = self.wanted.iter().map(|it| &it.target.key).collect();
        let mut names: BTreeSet<_> = set.iter().map(|key| key.namespace.as_str()).collect();
        names.insert(syncer.inventory.namespace());
        self.namespaces = Namespaces::read(syncer, names, &set).await?;

        // An object may exist in another version than the one that is coming.
        let readable = |wanted: &Wanted| match wanted.is_kind_coming {
            true => self.discovery.locate(&wanted.target.key),
            false => Some(wanted.target.clone()),
        };
        let mut targets: Vec<_> = self.wanted.iter().filter_map(readable).collect();
        targets.extend(left.iter().filter_map(|key| self.discovery.locate(key)));
        targets.retain(|it| self.namespaces.presence(&it.key.namespace) != Presence::Absent);
        let mut found = syncer.read(&Vec::from_iter(&targets)).await?;
        // A cancelled sync's last create may not show yet, and must not be forgotten for good.
        let is_unseen = |it: &Target| {
            it.key.is_application()
                && !self.members.contains(&it.key)
                && !found.live.contains_key(&it.key)
                && !found.forbidden.contains_key(&it.key)
        };
        targets.retain(is_unseen);
        if !targets.is_empty() {
            tokio::time::sleep(READS_CATCH_UP).await;
            found
                .live
                .extend(syncer.read(&Vec::from_iter(&targets)).await?.live);
        }

        let mut unreadable = HashSet::new();
        for wanted in &mut self.wanted {
            let key = &wanted.target.key;
            if found.forbidden.remove(key).is_some() {
                self.namespaces.note_forbidden(&key.namespace);
                if !self.namespaces.is_coming(&key.namespace) {
                    unreadable.insert(key.clone());
                    self.unplaced.push(Blocker {
                        object: key.id(),
                        reason: Reason::Denied("get"),
                    });
                }
            }
            wanted.live = found.live.remove(key);
            let listed_live = wanted.live.as_ref().filter(|_| self.listed.contains(key));
            syncer
                .inventory
                .mark(&mut wanted.manifest.json, listed_live);
        }
        self.wanted
            .retain(|it| !unreadable.contains(&it.target.key));
        let judge = |key: &Key, live: &mut HashMap<Key, Live>| {
            match (self.discovery.locate(key), live.remove(key)) {
                (Some(target), Some(live)) => Leaver::Exists(target, live),
                _ if found.forbidden.contains_key(key) => {
                    Leaver::OutOfSight(key.clone(), "these credentials may not read it")
                }
                // Its Helm release outlives its definition.
                (target, _)
                    if key.is_application()
                        && (target.is_none() || self.catalog.get(&key.kind).is_none()) =>
                {
                    Leaver::OutOfSight(key.clone(), "its kind is not served now")
                }
                _ => Leaver::Gone(key.clone()),
            }
        };
        self.leavers = left
            .into_iter()
            .map(|key| judge(key, &mut found.live))
            .collect();
        Ok(())
    }
}
