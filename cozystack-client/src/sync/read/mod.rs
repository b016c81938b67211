//! The first step of a sync: all that its plan rests on, read from the cluster.

mod candidates;
mod contents;
mod dry_run;
mod locate;
mod outcome;
mod owned_fields;
mod permissions;
mod replace;
mod server_side;
mod snapshot;
mod validators;

use std::collections::{BTreeSet, HashSet};

use cozystack_models::GROUP;

use self::locate::Located;
pub(crate) use self::{
    contents::{Stored, contents_of},
    outcome::{Apply, Comparison, DryRun, IF_ABSENT, Outcome, Payload},
    replace::content as replaced_content,
    snapshot::{Desired, PruneCandidate, Snapshot, Validation},
};
use super::{
    blocker::{Blocker, Reason},
    cluster::{Cluster, Namespaces, Presence},
    error::Error,
    inventory::{ConfigMapStore, Inventory, LabelStore},
    key::Key,
    options::Options,
    set::Manifest,
};

impl Snapshot {
    pub(crate) async fn read(
        cluster: &Cluster,
        inventory: &Inventory,
        set: Vec<Manifest>,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut snapshot = Self::empty(inventory.clone());
        let listed = snapshot.read_inventory(cluster, &set, options).await;
        snapshot.listed = listed.map_err(|error| Error::inventory(inventory, error))?;
        snapshot.read_kinds(cluster, &set).await?;
        let mut located = locate::locate(&mut snapshot, set, options)?;
        snapshot
            .read_objects(cluster, &mut located, options)
            .await?;
        snapshot.creates_inventory_namespace = snapshot.may_create_namespace(cluster).await?;
        snapshot.desired = dry_run::dry_run_all(cluster, &snapshot, located, options).await?;
        snapshot.validations = validators::read(cluster, &snapshot).await?;
        candidates::read_stakes(cluster, &mut snapshot, options).await?;
        snapshot.denied = permissions::denied(cluster, &snapshot, options).await?;
        snapshot.now = cluster.transport().now();
        Ok(snapshot)
    }

    async fn read_inventory(
        &mut self,
        cluster: &Cluster,
        set: &[Manifest],
        options: &Options,
    ) -> Result<BTreeSet<Key>, crate::Error> {
        let inventory = &self.inventory;
        inventory.check_names()?;
        if inventory.key().is_some() {
            return ConfigMapStore { cluster, inventory }.members().await;
        }
        let named = set.iter().map(|manifest| &*manifest.key.namespace);
        let named = named.chain([inventory.namespace(), &options.default_namespace]);
        let namespaces = named
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect();
        let store = LabelStore { cluster, inventory };
        store.members(&mut self.discovery, &namespaces).await
    }

    async fn read_kinds(
        &mut self,
        cluster: &Cluster,
        set: &[Manifest],
    ) -> Result<(), crate::Error> {
        let keys = set.iter().map(|manifest| &manifest.key).chain(&self.listed);
        let mut groups: HashSet<&str> = keys.map(|key| key.group.as_str()).collect();
        groups.insert("");
        self.discovery
            .load(cluster, |it| groups.contains(it))
            .await?;
        if groups.contains(GROUP) && self.discovery.has_cozystack() {
            self.catalog = cluster.cozy.catalog().await?;
        }
        Ok(())
    }

    /// Reads the namespaces, the set's objects, and those that have left it.
    async fn read_objects(
        &mut self,
        cluster: &Cluster,
        located: &mut Vec<Located>,
        options: &Options,
    ) -> Result<(), crate::Error> {
        let left = self.listed.iter().filter(|key| !self.members.contains(key));
        let left: Vec<_> = left.filter(|_| options.prune).cloned().collect();
        let set: Vec<_> = located.iter().map(|it| &it.target.key).collect();
        let mut names: BTreeSet<_> = set.iter().map(|key| key.namespace.as_str()).collect();
        names.insert(self.inventory.namespace());
        self.namespaces = Namespaces::read(cluster, names, &set).await?;

        // An object may exist in another version than the one that the set defines.
        let readable = |it: &Located| match it.is_served {
            true => Some(it.target.clone()),
            false => self.discovery.locate(&it.target.key),
        };
        let mut targets: Vec<_> = located.iter().filter_map(readable).collect();
        targets.extend(left.iter().filter_map(|key| self.discovery.locate(key)));
        targets.retain(|it| self.namespaces.presence(&it.key.namespace) != Presence::Absent);
        let mut found = cluster.read(&Vec::from_iter(&targets)).await?;
        targets.retain(|it| !self.members.contains(&it.key));
        candidates::read_lagging(cluster, &targets, &mut found).await?;

        located.retain_mut(|it| {
            let key = &it.target.key;
            if found.forbidden.contains_key(key) {
                self.namespaces.note_forbidden(&key.namespace);
                if !self.namespaces.is_pending(&key.namespace) {
                    self.unreadable
                        .push(Blocker::new(key, Reason::Denied("get")));
                    return false;
                }
            }
            it.live = found.live.remove(key);
            true
        });
        self.candidates = candidates::classify(self, located, left, found);
        Ok(())
    }

    /// Whether the ConfigMap's namespace is missing, and this sync creates it.
    async fn may_create_namespace(&self, cluster: &Cluster) -> Result<bool, crate::Error> {
        let name = self.inventory.namespace();
        let is_missing = self.records_members()
            && self.namespaces.presence(name) == Presence::Absent
            && !self.namespaces.is_pending(name);
        // A bare namespace would stand in the way of the Tenant that is meant to own it.
        Ok(is_missing
            && (!name.starts_with("tenant-") || cluster.reachable_tenants().await?.is_empty()))
    }
}
