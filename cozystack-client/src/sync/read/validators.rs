//! What the checks of the applications need to know of the cluster.

use std::collections::{BTreeMap, BTreeSet};

use cozystack_validate::{ClusterFacts, Finding, Validator};

use super::{
    outcome::Outcome,
    snapshot::{Snapshot, Validation},
};
use crate::{
    Error,
    operate::{SpecChange, live_findings},
    sync::cluster::{Cluster, Presence},
    write::as_written,
};

pub(super) async fn read(
    cluster: &Cluster,
    snapshot: &Snapshot,
) -> Result<BTreeMap<String, Validation>, Error> {
    let mut kinds: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for desired in &snapshot.desired {
        if let (Outcome::Application(_), key) = (&desired.dry_run.outcome, &desired.target.key) {
            kinds.entry(&key.namespace).or_default().insert(&key.kind);
        }
    }
    let validator = Validator::new(snapshot.catalog.clone());
    let read = cluster.read_each(&kinds, |(namespace, kinds)| {
        let exists = snapshot.namespaces.presence(namespace) != Presence::Absent;
        read_one(cluster, exists.then_some(*namespace), kinds, &validator)
    });
    let validations = read.await?;
    Ok(kinds
        .keys()
        .map(|it| (*it).to_owned())
        .zip(validations)
        .collect())
}

/// `namespace` is `None` if it does not exist yet.
async fn read_one(
    cluster: &Cluster,
    namespace: Option<&str>,
    kinds: &BTreeSet<&str>,
    validator: &Validator,
) -> Result<Validation, Error> {
    let (mut facts, mut related) = (ClusterFacts::default(), Vec::new());
    if let Some(namespace) = namespace.map(|name| cluster.cozy.namespace(name)) {
        facts = namespace.facts().await?;
        let kinds =
            BTreeSet::from_iter(kinds.iter().flat_map(|kind| validator.related_kinds(kind)));
        for kind in kinds {
            let listed = match namespace.apps_of_kind(kind).list().await {
                Err(error) if error.is_out_of_reach() => continue,
                listed => listed?,
            };
            related.extend(
                listed
                    .iter()
                    .flat_map(|live| live.import(validator.catalog())),
            );
        }
    }
    let validator = cluster.cozy.set_up(validator.clone().with_facts(facts));
    Ok(Validation { validator, related })
}

/// The findings that take a look at the cluster, such as on a quota that the whole sync's growth
/// does not fit. Each one's `object` is a position in the set.
pub(super) async fn read_findings(
    cluster: &Cluster,
    snapshot: &Snapshot,
) -> Result<Vec<Finding>, Error> {
    let (mut changes, mut positions) = (Vec::new(), Vec::new());
    for desired in &snapshot.desired {
        if let Outcome::Application(write) = &desired.dry_run.outcome {
            changes.push(SpecChange {
                old: write.old.as_ref(),
                new: Some(&write.new),
            });
            positions.push(desired.position);
        }
    }
    let pruned = snapshot
        .prunable()
        .filter_map(|(_, live)| live.as_application());
    let pruned = Vec::from_iter(pruned.flat_map(|live| as_written(&snapshot.catalog, live)));
    changes.extend(pruned.iter().map(|old| SpecChange {
        old: Some(old),
        new: None,
    }));
    let mut findings = live_findings(cluster.transport(), &snapshot.catalog, &changes).await?;
    for finding in &mut findings {
        finding.object = finding
            .object
            .and_then(|index| positions.get(index).copied());
    }
    Ok(findings)
}
