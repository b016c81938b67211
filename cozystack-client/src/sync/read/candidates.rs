//! The objects that have left the set, and what deleting them would cost.

use std::{collections::HashSet, time::Duration};

use super::{
    contents::contents_of,
    locate::Located,
    snapshot::{PruneCandidate, Snapshot},
};
use crate::{
    Allow, Error,
    sync::{
        cluster::{Cluster, Found},
        key::Key,
        options::Options,
        resource::Target,
    },
};

/// The longest lag measured was 72 ms.
const READS_CATCH_UP: Duration = Duration::from_millis(500);

/// Looks again for the applications that were not found. A cancelled sync's last create may not
/// show yet, and must not be forgotten for good.
pub(super) async fn read_lagging(
    cluster: &Cluster,
    left: &[Target],
    found: &mut Found,
) -> Result<(), Error> {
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

pub(super) fn classify(
    snapshot: &Snapshot,
    set: &[Located],
    left: Vec<Key>,
    mut found: Found,
) -> Vec<PruneCandidate> {
    let classify = |key: Key| match (snapshot.discovery.locate(&key), found.live.remove(&key)) {
        (Some(target), Some(live)) => PruneCandidate::Exists(target, live),
        _ if found.forbidden.contains_key(&key) => {
            PruneCandidate::Unknown(key, "these credentials may not read it".to_owned())
        }
        // Its Helm release outlives its definition.
        (target, _)
            if key.is_application()
                && (target.is_none() || snapshot.catalog.get(&key.kind).is_none()) =>
        {
            PruneCandidate::Unknown(key, "its kind is not served now".to_owned())
        }
        _ => PruneCandidate::Gone(key),
    };
    let mut candidates: Vec<_> = left.into_iter().map(classify).collect();
    // Cozystack's own kinds are views of other objects, as a TenantSecret is of a Secret. Of the
    // two, the set had the view.
    candidates.sort_by_key(
        |it| matches!(it, PruneCandidate::Exists(target, _) if target.resource.has_server_side_apply()),
    );
    let uids = set.iter().filter_map(|it| it.live.as_ref()?.uid());
    let mut uids: HashSet<_> = uids.map(str::to_owned).collect();
    for candidate in &mut candidates {
        if let PruneCandidate::Exists(target, live) = candidate
            && live.uid().is_some_and(|uid| !uids.insert(uid.to_owned()))
        {
            *candidate = PruneCandidate::Gone(target.key.clone());
        }
    }
    candidates
}

/// Reads what speaks against each deletion.
pub(super) async fn read_stakes(
    cluster: &Cluster,
    snapshot: &mut Snapshot,
    options: &Options,
) -> Result<(), Error> {
    if snapshot
        .prunable()
        .any(|(target, live)| target.key.is_container() && !live.is_terminating())
    {
        snapshot.discovery.load_all(cluster).await?;
    }
    let (mut contents, mut refusals) = (Vec::new(), Vec::new());
    let prunable = Vec::from_iter(
        snapshot
            .prunable()
            .filter(|(_, live)| !live.is_terminating()),
    );
    for (Target { key, .. }, live) in prunable {
        if let Some(live) = live
            .as_application()
            .filter(|_| !options.allows(Allow::UnsafeDelete))
        {
            match cluster.apps(key).pause_before_delete(live).await {
                Err(Error::Refused { refusal, .. }) => refusals.push((key.clone(), *refusal)),
                outcome => drop(outcome?),
            }
        }
        if key.is_container() {
            let stored = contents_of(cluster, &snapshot.discovery, key, live, options).await?;
            contents.push((key.clone(), stored));
        }
    }
    snapshot.contents.extend(contents);
    snapshot.delete_refusals.extend(refusals);
    Ok(())
}
