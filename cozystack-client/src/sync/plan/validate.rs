//! Applications are validated as a set, since their server checks no spec.

use std::collections::{BTreeMap, HashMap, HashSet};

use cozystack_models::{Application, DynamicApp};
use cozystack_validate::Findings;

use crate::{
    sync::read::{Desired, Outcome, Snapshot, Validation},
    write::WritePlan,
};

/// An application's position in the set, and its write.
type Planned<'a> = (usize, &'a WritePlan);

/// Each application's findings, by its position in the set.
pub(super) fn validate(set: &[Desired], snapshot: &Snapshot) -> BTreeMap<usize, Findings> {
    let mut by_namespace: HashMap<&str, Vec<Planned<'_>>> = HashMap::new();
    let mut tenants = HashMap::new();
    for desired in set {
        if let (Outcome::Application(write), key) = (&desired.dry_run.outcome, &desired.target.key)
        {
            by_namespace
                .entry(&key.namespace)
                .or_default()
                .push((desired.position, write));
            tenants.extend(
                key.makes_namespace()
                    .map(|namespace| (namespace, &write.new)),
            );
        }
    }
    let mut findings: BTreeMap<usize, Findings> = BTreeMap::new();
    let mut read: HashMap<_, Vec<_>> = HashMap::new();
    for finding in &snapshot.findings {
        read.entry(finding.object)
            .or_default()
            .push(finding.clone());
    }
    for (namespace, validation) in &snapshot.validations {
        let planned = by_namespace.remove(namespace.as_str()).unwrap_or_default();
        for mut finding in check(&planned, validation, tenants.remove(namespace)) {
            if let Some(position) = finding.object.map(|index| planned[index].0) {
                finding.object = Some(position);
                findings.entry(position).or_default().push(finding);
            }
        }
        for (position, write) in planned {
            if let Some(found) = read.remove(&Some(position)) {
                let found = validation.validator.apply_settings(&write.new, found);
                findings.entry(position).or_default().extend(found);
            }
        }
    }
    findings
}

/// The quotas of the tenants in a namespace come out of the `tenant` that creates it.
fn check(
    planned: &[Planned<'_>],
    validation: &Validation,
    tenant: Option<&DynamicApp>,
) -> Findings {
    fn identity(app: &DynamicApp) -> (&str, Option<&str>, &str) {
        (&app.kind, app.namespace(), app.name())
    }
    let set: Vec<_> = planned.iter().map(|(_, write)| write.new.clone()).collect();
    let written: HashSet<_> = set.iter().map(identity).collect();
    let others = validation.related.iter().chain(tenant);
    let others = others.filter(|app| !written.contains(&identity(app)));
    let old = planned.iter().filter_map(|(_, write)| write.old.as_ref());
    let existing: Vec<_> = others.chain(old).cloned().collect();
    validation.validator.check_set(&set, &existing)
}
