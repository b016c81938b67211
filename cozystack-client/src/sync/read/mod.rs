//! The first step of a sync: all that its plan rests on, read from the cluster.

mod candidates;
mod contents;
mod dry_run;
mod locate;
mod members;
mod outcome;
mod permissions;
mod replace;
mod server_side;
mod snapshot;
mod stakes;
mod users;
mod validators;

use std::collections::{BTreeSet, HashSet};

use cozystack_models::GROUP;

use self::locate::Located;
pub(crate) use self::{
    candidates::READS_CATCH_UP,
    contents::{Stored, contents_of, neighbours_of},
    outcome::{Apply, Comparison, DryRun, IF_ABSENT, Outcome, Payload, Replace},
    replace::content as replaced_content,
    snapshot::{Desired, PruneCandidate, Snapshot, Validation},
    users::can_be_in_use,
};
use super::{
    blocker::{Blocker, Reason},
    cluster::{Cluster, Discovery, Namespaces, Presence},
    error::Error,
    inventory::Inventory,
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
        let unusable = |error| Error::inventory(inventory, error);
        let mut snapshot = Self::empty(inventory.clone());
        snapshot.prunes = options.prune;
        snapshot.discovery = Discovery::requiring(required_groups(&set, options));
        snapshot.named_namespaces = named_namespaces(&set, inventory, options);
        members::read_own_store(cluster, &mut snapshot)
            .await
            .map_err(unusable)?;
        snapshot.read_kinds(cluster, &set).await?;
        let mut located = locate::locate(&mut snapshot, set, options)?;
        snapshot.read_set(cluster, &mut located).await?;
        members::read_other_store(cluster, &mut snapshot, &located)
            .await
            .map_err(unusable)?;
        candidates::read(cluster, &mut snapshot, &located, options).await?;
        snapshot.creates_inventory_namespace = snapshot.may_create_namespace(cluster).await?;
        snapshot.desired = dry_run::dry_run_all(cluster, &snapshot, located, options).await?;
        stakes::read(cluster, &mut snapshot, options).await?;
        snapshot.users = users::read(cluster, &snapshot, options).await?;
        snapshot.validations = validators::read(cluster, &snapshot).await?;
        snapshot.findings = validators::read_findings(cluster, &snapshot).await?;
        snapshot.denied = permissions::denied(cluster, &snapshot, options).await?;
        Ok(snapshot)
    }

    async fn read_kinds(
        &mut self,
        cluster: &Cluster,
        set: &[Manifest],
    ) -> Result<(), crate::Error> {
        let keys = set.iter().map(|manifest| &manifest.key);
        let mut groups: HashSet<&str> = keys.clone().map(|key| key.group.as_str()).collect();
        groups.insert("");
        self.discovery
            .load(cluster, |it| groups.contains(it))
            .await?;
        let kinds = keys.map(|key| key.group_kind()).collect();
        self.discovery.load_definitions(cluster, kinds).await?;
        if groups.contains(GROUP) && self.discovery.has_cozystack() {
            self.catalog = cluster.cozy.catalog().await?;
        }
        Ok(())
    }

    /// Reads the set's namespaces and objects.
    async fn read_set(
        &mut self,
        cluster: &Cluster,
        located: &mut Vec<Located>,
    ) -> Result<(), crate::Error> {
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
        targets.retain(|it| self.namespaces.presence(&it.key.namespace) != Presence::Absent);
        let mut found = cluster.read(&Vec::from_iter(&targets)).await?;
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
            it.release = found.releases.remove(key);
            true
        });
        Ok(())
    }

    /// Whether the ConfigMap's namespace is missing, and this sync creates it.
    async fn may_create_namespace(&self, cluster: &Cluster) -> Result<bool, crate::Error> {
        let name = self.inventory.namespace();
        let is_missing = self.inventory.key().is_some()
            && (!self.members.is_empty() || !self.candidates.is_empty())
            && self.namespaces.presence(name) == Presence::Absent
            && !self.namespaces.is_pending(name);
        // A bare namespace would stand in the way of the Tenant that is meant to own it.
        Ok(is_missing
            && (!name.starts_with("tenant-") || cluster.reachable_tenants().await?.is_empty()))
    }
}

/// The API groups without which the sync cannot go on.
fn required_groups(set: &[Manifest], options: &Options) -> HashSet<String> {
    let groups = set.iter().map(|manifest| manifest.key.group.as_str());
    let groups = groups.chain([""]).chain(options.destroy.then_some(GROUP));
    groups.map(str::to_owned).collect()
}

fn named_namespaces(
    set: &[Manifest],
    inventory: &Inventory,
    options: &Options,
) -> BTreeSet<String> {
    let named = set.iter().map(|manifest| &*manifest.key.namespace);
    let named = named.chain([inventory.namespace(), &options.default_namespace]);
    named
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}
