//! What the inventory lists, in its own store and in the one that the set may have used before.

use std::collections::BTreeSet;

use super::{locate::Located, snapshot::Snapshot};
use crate::{
    Error,
    sync::{
        cluster::Cluster,
        inventory::{ConfigMapStore, LabelStore, MEMBER_LABEL, Ownership},
        key::Key,
        live::Live,
    },
};

pub(super) async fn read_own_store(
    cluster: &Cluster,
    snapshot: &mut Snapshot,
) -> Result<(), Error> {
    let inventory = &snapshot.inventory;
    inventory.check_names()?;
    if inventory.key().is_some() {
        snapshot.entries = ConfigMapStore { cluster, inventory }.entries().await?;
        snapshot.listed = snapshot.entries.keys.clone();
    } else {
        snapshot.listed = search(cluster, snapshot).await?;
    }
    Ok(())
}

/// Without this, a change of store would strand what leaves the set with it.
pub(super) async fn read_other_store(
    cluster: &Cluster,
    snapshot: &mut Snapshot,
    set: &[Located],
) -> Result<(), Error> {
    let inventory = &snapshot.inventory;
    let is_unlisted = |it: &&Located| !snapshot.listed.contains(&it.target.key);
    let ours = |it: &&Live| inventory.ownership(it) == Ownership::Ours;
    let unlisted: Vec<_> = set
        .iter()
        .filter(is_unlisted)
        .filter_map(|it| it.live.as_ref().filter(ours))
        .collect();
    let is_labelled = |live: &&Live| live.label(MEMBER_LABEL).is_some();
    if inventory.key().is_none() {
        match (ConfigMapStore { cluster, inventory }).entries().await {
            Err(Error::Forbidden { .. }) => {
                snapshot.has_hidden_entries = !unlisted.iter().all(is_labelled)
            }
            // Any other ConfigMap may have that name.
            Err(Error::Argument(_)) => {}
            entries => snapshot.entries = entries?,
        }
        snapshot
            .listed
            .extend(snapshot.entries.keys.iter().cloned());
    } else if snapshot.listed.is_empty() || unlisted.iter().any(is_labelled) {
        match search(cluster, snapshot).await {
            // Then the label store was never of use to this caller.
            Err(Error::Forbidden { .. }) => {}
            found => snapshot.listed.extend(found?),
        }
    }
    Ok(())
}

async fn search(cluster: &Cluster, snapshot: &mut Snapshot) -> Result<BTreeSet<Key>, Error> {
    let inventory = &snapshot.inventory;
    let store = LabelStore { cluster, inventory };
    store
        .members(&mut snapshot.discovery, &snapshot.named_namespaces)
        .await
}
