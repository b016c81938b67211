//! What the validator needs to know of each namespace.

use std::collections::{BTreeMap, BTreeSet};

use cozystack_validate::{ClusterFacts, Validator};

use super::{
    outcome::Outcome,
    snapshot::{Snapshot, Validation},
};
use crate::{
    Error,
    sync::cluster::{Cluster, Presence},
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
