//! The permissions that a sync needs, asked for before its first write.

use super::{
    outcome::{Outcome, Payload},
    snapshot::{Desired, Snapshot},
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
    // On objects that are not of the set.
    let mut others: Vec<(&'static str, Key)> = Vec::new();
    for Desired {
        target, dry_run, ..
    } in &snapshot.desired
    {
        let verbs: &[_] = match (
            dry_run.outcome.action(),
            target.resource.has_server_side_apply(),
        ) {
            (None, _) => continue,
            (Some(Action::Create), true) => &["create", "patch"],
            (Some(Action::Create), false) => &["create"],
            (Some(_), true) => &["patch"],
            (Some(_), false) if patches_a_secret(&dry_run.outcome) => {
                others.push((
                    "patch",
                    Key::new("", "Secret", &target.key.namespace, &target.key.name),
                ));
                &[]
            }
            (Some(_), false) => &["update"],
        };
        // What the label store cannot list, it could never prune.
        let list = inventory.key().is_none().then_some(&"list");
        needs.extend(verbs.iter().chain(list).map(|verb| (*verb, target)));
    }
    needs.extend(snapshot.prunable().map(|(target, _)| ("delete", target)));
    if let Some(config_map) = inventory.key().filter(|_| snapshot.needs_lock(options)) {
        let verbs = [
            (!snapshot.entries.exists).then_some("create"),
            Some("update"),
            options.destroy.then_some("delete"),
        ];
        others.extend(
            verbs
                .into_iter()
                .flatten()
                .map(|verb| (verb, config_map.clone())),
        );
    }
    if snapshot.creates_inventory_namespace {
        others.push((
            "create",
            Key::new("", "Namespace", "", inventory.namespace()),
        ));
    }
    let others = Vec::from_iter(
        others
            .iter()
            .filter_map(|(verb, key)| Some((*verb, discovery.locate(key)?))),
    );
    needs.extend(others.iter().map(|(verb, target)| (*verb, target)));
    let denied = cluster.denied(needs, &snapshot.namespaces).await?;
    let blocker = |(verb, target): Need<'_>| Blocker::new(&target.key, Reason::Denied(verb));
    Ok(denied.into_iter().map(blocker).collect())
}

fn patches_a_secret(outcome: &Outcome) -> bool {
    matches!(outcome.payload(), Some(Payload::Replace(replace)) if replace.secret_patch.is_some())
}
