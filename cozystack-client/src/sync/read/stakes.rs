//! What a deletion, or a StatefulSet's scale-down, would take along.

use super::{
    contents::{contents_of, neighbours_of},
    outcome::Outcome,
    snapshot::{PruneCandidate, Snapshot},
};
use crate::{
    Error,
    sync::{cluster::Cluster, options::Options, resource::Target, volumes},
};

pub(super) async fn read(
    cluster: &Cluster,
    snapshot: &mut Snapshot,
    options: &Options,
) -> Result<(), Error> {
    let is_scaled_down = |outcome: &Outcome, target: &Target| match outcome {
        Outcome::Object(_, it) => it
            .before
            .as_ref()
            .is_some_and(|before| volumes::loses_claims(&target.key, before, &it.after)),
        _ => false,
    };
    let scaled_down = snapshot
        .desired
        .iter()
        .filter(|it| is_scaled_down(&it.dry_run.outcome, &it.target));
    let pruned = snapshot
        .prunable()
        .filter(|(_, live)| !live.is_terminating());
    let targets: Vec<_> = pruned
        .map(|(target, _)| target)
        .chain(scaled_down.map(|it| &it.target))
        .cloned()
        .collect();
    if !targets
        .iter()
        .any(|it| it.key.is_container() || it.resource.has_server_side_apply())
    {
        return Ok(());
    }
    snapshot.discovery.load_all(cluster).await?;
    retain_opaque_namespaces(snapshot);
    snapshot.neighbours = neighbours_of(cluster, &snapshot.discovery, &targets).await?;
    let mut contents = Vec::new();
    let pruned = Vec::from_iter(snapshot.prunable());
    for (Target { key, .. }, live) in pruned {
        if key.is_container() && !live.is_terminating() {
            let stored = contents_of(cluster, &snapshot.discovery, key, live, options).await?;
            contents.push((key.clone(), stored));
        }
    }
    snapshot.contents.extend(contents);
    Ok(())
}

/// A namespace may hold objects of a group that is unavailable.
fn retain_opaque_namespaces(snapshot: &mut Snapshot) {
    let Some(group) = snapshot.discovery.unavailable.keys().next() else {
        return;
    };
    let reason =
        format!("what it holds cannot be listed while the API group {group} is unavailable");
    for candidate in &mut snapshot.candidates {
        if let PruneCandidate::Exists(Target { key, .. }, live) = candidate
            && key.makes_namespace().is_some()
            && !live.is_terminating()
        {
            *candidate = PruneCandidate::Unknown(key.clone(), reason.clone());
        }
    }
}
