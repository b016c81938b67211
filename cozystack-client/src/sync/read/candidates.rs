//! The objects that have left the set.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use cozystack_models::{__private::LAST_WRITE_ANNOTATION, GROUP, catalog};

use super::{
    locate::Located,
    replace::OWN_KEYS,
    snapshot::{PruneCandidate, Snapshot},
};
use crate::{
    Error,
    sync::{
        cluster::{Cluster, Found, Presence},
        fields,
        inventory::{MEMBER, old_membership},
        key::Key,
        live::Live,
        options::{DEFAULT_FIELD_MANAGER, Options},
        resource::Target,
    },
};

/// How long a read of Cozystack's server may lag behind another client's write. The longest lag
/// measured was 72 ms.
pub(crate) const READS_CATCH_UP: Duration = Duration::from_millis(500);

pub(super) async fn read(
    cluster: &Cluster,
    snapshot: &mut Snapshot,
    set: &[Located],
    options: &Options,
) -> Result<(), Error> {
    // With no prune, only those that a ConfigMap inventory is yet to record are of interest.
    let is_carried =
        |key: &Key| snapshot.inventory.key().is_some() && !snapshot.entries.keys.contains(key);
    let left = snapshot
        .listed
        .iter()
        .filter(|key| !snapshot.members.contains(key));
    let left: Vec<_> = left
        .filter(|key| options.prune || is_carried(key))
        .cloned()
        .collect();
    if left.is_empty() {
        return Ok(());
    }
    let groups: HashSet<_> = left.iter().map(|key| key.group.as_str()).collect();
    if groups.contains(GROUP) {
        snapshot.discovery.require(GROUP);
    }
    snapshot
        .discovery
        .load(cluster, |it| groups.contains(it))
        .await?;
    let has_catalog = snapshot.members.iter().any(Key::is_application);
    if groups.contains(GROUP) && !has_catalog && snapshot.discovery.has_cozystack() {
        let defined = Vec::from_iter(snapshot.catalog.definitions().cloned());
        snapshot.catalog = catalog::extend(cluster.cozy.catalog().await?, defined);
    }
    let mut targets: Vec<_> = left
        .iter()
        .filter_map(|key| snapshot.discovery.locate(key))
        .collect();
    targets.retain(|it| snapshot.namespaces.presence(&it.key.namespace) != Presence::Absent);
    let mut found = cluster.read(&Vec::from_iter(&targets)).await?;
    read_lagging(cluster, &targets, &mut found).await?;

    let mut candidates: Vec<_> = left
        .into_iter()
        .map(|key| classify(key, snapshot, &mut found))
        .collect();
    drop_views(&mut candidates, set);
    let copies = possible_copies(&candidates, set, snapshot, options);
    for index in copies {
        let reason = "it may be a copy of a member, since this sync's field manager did not write its labels";
        candidates[index] =
            PruneCandidate::Unknown(candidates[index].key().clone(), reason.to_owned());
    }
    snapshot.candidates = candidates;
    Ok(())
}

/// Looks again for the applications that were not found. A cancelled sync's last create may not
/// show yet, and must not be forgotten for good.
async fn read_lagging(cluster: &Cluster, left: &[Target], found: &mut Found) -> Result<(), Error> {
    let is_unseen = |it: &&Target| {
        it.key.is_application()
            && !found.live.contains_key(&it.key)
            && !found.forbidden.contains_key(&it.key)
    };
    let unseen: Vec<_> = left.iter().filter(is_unseen).collect();
    if !unseen.is_empty() {
        tokio::time::sleep(READS_CATCH_UP).await;
        found.live.extend(cluster.read(&unseen).await?.live);
    }
    Ok(())
}

fn classify(key: Key, snapshot: &Snapshot, found: &mut Found) -> PruneCandidate {
    let reason = match (snapshot.discovery.locate(&key), found.live.remove(&key)) {
        (Some(target), Some(live)) => return PruneCandidate::Exists(target, live),
        _ if found.forbidden.contains_key(&key) => "these credentials may not read it",
        _ if snapshot.discovery.unavailable.contains_key(&key.group) => {
            "its API group is unavailable"
        }
        // Its Helm release outlives its definition.
        (target, _)
            if key.is_application()
                && (target.is_none() || snapshot.catalog.get(&key.kind).is_none()) =>
        {
            "its kind is not served now"
        }
        _ => return PruneCandidate::Gone(key),
    };
    PruneCandidate::Unknown(key, reason.to_owned())
}

/// Cozystack's own kinds are views of other objects, as a TenantSecret is of a Secret. If both are
/// listed, the set had the view.
fn drop_views(candidates: &mut [PruneCandidate], set: &[Located]) {
    candidates.sort_by_key(|it| matches!(it, PruneCandidate::Exists(target, _) if target.resource.has_server_side_apply()));
    let uids = set.iter().filter_map(|it| it.live.as_ref()?.uid());
    let mut uids: HashSet<_> = uids.map(str::to_owned).collect();
    for candidate in candidates {
        if let PruneCandidate::Exists(target, live) = candidate
            && live.uid().is_some_and(|uid| !uids.insert(uid.to_owned()))
        {
            *candidate = PruneCandidate::Alias(target.key.clone());
        }
    }
}

/// The older form of membership names no kind, so an object of another kind that was given a
/// member's name and metadata has it too. Such a candidate needs other proof that a sync wrote it.
fn possible_copies(
    candidates: &[PruneCandidate],
    set: &[Located],
    snapshot: &Snapshot,
    options: &Options,
) -> Vec<usize> {
    let in_set = set
        .iter()
        .filter_map(|it| Some((&it.target.key, it.live.as_ref()?)));
    let left = candidates
        .iter()
        .filter_map(PruneCandidate::existing)
        .map(|(target, live)| (&target.key, live));
    let mut by_name: HashMap<_, Vec<&Live>> = HashMap::new();
    for (key, live) in in_set.chain(left) {
        by_name
            .entry((&key.namespace, &key.name))
            .or_default()
            .push(live);
    }
    let is_doubtful = |(Target { key, resource }, live): (&Target, &Live)| {
        if live.annotation(MEMBER) != Some(&old_membership(key))
            || snapshot.entries.keys.contains(key)
        {
            return false;
        }
        if let Some(object) = live
            .as_object()
            .filter(|it| it["metadata"]["managedFields"].is_array())
            && resource.has_server_side_apply()
        {
            let wrote_it = |manager: &str| {
                let applied = fields::applied_by(object, manager);
                applied.is_some_and(|it| {
                    it["f:metadata"]["f:annotations"][format!("f:{MEMBER}")].is_object()
                })
            };
            return !wrote_it(&options.field_manager) && !wrote_it(DEFAULT_FIELD_MANAGER);
        }
        // Cozystack's server records no managers, but a sync leaves a record of its own.
        let record = if key.is_application() {
            LAST_WRITE_ANNOTATION
        } else {
            OWN_KEYS
        };
        let own = live.annotation(record);
        let mut namesakes = by_name[&(&key.namespace, &key.name)]
            .iter()
            .filter(|it| it.uid() != live.uid());
        namesakes
            .any(|other| own.is_none() || key.is_application() && other.annotation(record) == own)
    };
    let indices = 0..candidates.len();
    indices
        .filter(|index| candidates[*index].existing().is_some_and(is_doubtful))
        .collect()
}
