//! The permissions that a sync needs, asked for before its first write.

use super::{
    outcome::Outcome,
    snapshot::{PruneCandidate, Snapshot},
};
use crate::{
    Action, Error,
    sync::{
        blocker::{Blocker, Reason},
        cluster::{Cluster, Need},
        key::Key,
        options::Options,
    },
};

pub(super) async fn denied(
    cluster: &Cluster,
    snapshot: &Snapshot,
    options: &Options,
) -> Result<Vec<Blocker>, Error> {
    let Snapshot {
        inventory,
        discovery,
        ..
    } = snapshot;
    let mut needs: Vec<Need<'_>> = Vec::new();
    for desired in &snapshot.desired {
        let target = &desired.target;
        let verbs = write_verbs(
            &desired.dry_run.outcome,
            target.resource.has_server_side_apply(),
        );
        // What the label store cannot list, it could never prune.
        let list = (!verbs.is_empty() && inventory.key().is_none()).then_some(&"list");
        needs.extend(verbs.iter().chain(list).map(|verb| (*verb, target)));
    }
    needs.extend(snapshot.prunable().map(|(target, _)| ("delete", target)));
    let config_map = inventory.key().and_then(|key| discovery.locate(&key));
    if let Some(config_map) = &config_map {
        needs.extend(
            inventory_verbs(snapshot, options)
                .into_iter()
                .map(|verb| (verb, config_map)),
        );
    }
    let namespace = discovery.locate(&Key::new("", "Namespace", "", inventory.namespace()));
    let created = namespace
        .iter()
        .filter(|_| snapshot.creates_inventory_namespace);
    needs.extend(created.map(|namespace| ("create", namespace)));
    let denied = cluster.denied(needs, &snapshot.namespaces).await?;
    let blocker = |(verb, target): Need<'_>| Blocker::new(&target.key, Reason::Denied(verb));
    Ok(denied.into_iter().map(blocker).collect())
}

fn write_verbs(outcome: &Outcome, is_applied: bool) -> &'static [&'static str] {
    match (outcome.action(), is_applied) {
        (None, _) => &[],
        (Some(Action::Create), true) => &["create", "patch"],
        (Some(Action::Create), false) => &["create"],
        (Some(_), true) => &["patch"],
        (Some(_), false) => &["update"],
    }
}

fn inventory_verbs(snapshot: &Snapshot, options: &Options) -> Vec<&'static str> {
    let mut verbs = Vec::new();
    if snapshot.records_members() {
        verbs.push(if snapshot.listed.is_empty() {
            "create"
        } else {
            "update"
        });
    }
    if snapshot
        .candidates
        .iter()
        .any(|it| !matches!(it, PruneCandidate::Unknown(..)))
    {
        verbs.push(if options.destroy { "delete" } else { "update" });
    }
    verbs.dedup();
    verbs
}
