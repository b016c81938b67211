//! What the checks of the applications need to know of the cluster.

use std::collections::{BTreeMap, BTreeSet};

use cozystack_models::{__private::all_known, DynamicApp};
use cozystack_validate::{ClusterFacts, Finding, Validator};
use kube::core::Selector;
use serde_json::Value;

use super::{
    outcome::Outcome,
    snapshot::{Snapshot, Validation},
};
use crate::{
    Error,
    operate::{SpecChange, live_findings},
    sync::{
        cluster::{Cluster, Presence},
        key::encloses,
    },
    write::{WritePlan, as_written},
};

pub(super) async fn read(
    cluster: &Cluster,
    snapshot: &Snapshot,
) -> Result<BTreeMap<String, Validation>, Error> {
    let mut by_namespace: BTreeMap<&str, Vec<&WritePlan>> = BTreeMap::new();
    let mut tenants = Vec::new();
    for desired in &snapshot.desired {
        if let (Outcome::Application(write), key) = (&desired.dry_run.outcome, &desired.target.key)
        {
            by_namespace.entry(&key.namespace).or_default().push(write);
            tenants.extend(
                key.makes_namespace()
                    .map(|namespace| (namespace, &write.new.spec)),
            );
        }
    }
    let validator = Validator::new(snapshot.catalog.clone());
    let read = cluster.read_each(&by_namespace, |(namespace, writes)| {
        let exists = snapshot.namespaces.presence(namespace) != Presence::Absent;
        let planned = planned_facts(namespace, &tenants);
        read_one(
            cluster,
            exists.then_some(*namespace),
            writes,
            planned,
            &validator,
        )
    });
    let validations = read.await?;
    Ok(by_namespace
        .keys()
        .map(|it| (*it).to_owned())
        .zip(validations)
        .collect())
}

/// `namespace` is `None` if it does not exist yet.
async fn read_one(
    cluster: &Cluster,
    namespace: Option<&str>,
    writes: &[&WritePlan],
    planned: ClusterFacts,
    validator: &Validator,
) -> Result<Validation, Error> {
    let (mut facts, mut related) = (ClusterFacts::default(), Vec::new());
    if let Some(namespace) = namespace.map(|name| cluster.cozy.namespace(name)) {
        facts = namespace.write_facts(writes).await?;
        let kinds = BTreeSet::from_iter(writes.iter().map(|it| it.new.kind.as_str()));
        let kinds = BTreeSet::from_iter(
            kinds
                .into_iter()
                .flat_map(|kind| validator.related_kinds(kind)),
        );
        for kind in kinds {
            let collection = namespace.apps_of_kind(kind).collection();
            let listed = match collection.list::<DynamicApp>(&Selector::default()).await {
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
    let validator = cluster
        .cozy
        .set_up(validator.clone().with_facts(facts).with_facts(planned));
    Ok(Validation { validator, related })
}

/// What the set's Tenants, each with its namespace and spec, will give this namespace. They are
/// written first, so this counts over what holds now.
fn planned_facts(namespace: &str, tenants: &[(String, &Value)]) -> ClusterFacts {
    let mut facts = ClusterFacts::new();
    for (own, spec) in tenants.iter().filter(|(own, _)| encloses(own, namespace)) {
        for module in all_known().filter_map(|it| it.facts().module.as_ref()) {
            if module
                .switch
                .as_ref()
                .is_some_and(|switch| spec[switch] == true)
            {
                facts = facts.with_module(&module.name, true);
            }
        }
        let quotas = spec["resourceQuotas"]
            .as_object()
            .filter(|_| own == namespace);
        for (resource, amount) in quotas.into_iter().flatten() {
            let amount = amount
                .as_str()
                .map_or_else(|| amount.to_string(), str::to_owned);
            facts = facts.with_tenant_quota(resource, amount.as_str());
        }
    }
    facts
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
