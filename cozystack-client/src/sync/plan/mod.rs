//! The second step of a sync: deciding what to write and delete, in which order, and what speaks
//! against it. It does no I/O.

mod contents;
mod dependents;
mod loss;
mod order;
mod prune;
mod steps;
#[cfg(test)]
mod tests;
mod validate;
mod writes;

use std::mem::take;

use self::steps::Baseline;
pub(crate) use self::{
    contents::{Scope, Stakes},
    steps::{Deletion, Report, Steps, Write},
};
use super::{
    blocker::Reason,
    inventory::{Policy, fit_in_a_config_map},
    key::Key,
    live::Live,
    options::Options,
    read::{PruneCandidate, Snapshot},
    resource::Target,
    status::{self, State},
};

pub(crate) fn plan(mut snapshot: Snapshot, options: &Options) -> (Report, Steps) {
    let mut report = Report::new(snapshot.inventory.clone());
    report
        .unavailable_groups
        .clone_from(&snapshot.discovery.unavailable);
    report.blockers.append(&mut snapshot.unreadable);
    let (mut to_record, needs_lock) = (snapshot.to_record(), snapshot.needs_lock(options));
    check_inventory(&snapshot, &to_record, options, &mut report);
    let mut objects = Vec::new();
    let desired = take(&mut snapshot.desired);
    let (writes, unready) = writes::plan(desired, &snapshot, options, &mut report, &mut objects);
    let deletions = prune::plan(&snapshot, options, &mut report);
    report.blockers.append(&mut snapshot.denied);

    objects.extend(
        deletions
            .iter()
            .map(|it| (it.target.clone(), Some(it.live.clone()))),
    );
    for candidate in &snapshot.candidates {
        if let PruneCandidate::Gone(key) = candidate {
            objects.extend(snapshot.discovery.locate(key).map(|target| (target, None)));
        }
    }
    // Another sync may remove the entries of members before this one gets the lock.
    to_record.extend(
        snapshot
            .entries
            .keys
            .iter()
            .filter(|key| snapshot.members.contains(key))
            .cloned(),
    );
    let steps = Steps {
        writes,
        unready,
        unfinished_parents: objects
            .iter()
            .filter(|it| is_unfinished_parent(it))
            .map(|it| it.0.clone())
            .collect(),
        deletions,
        needs_lock,
        to_record,
        to_forget: snapshot.to_forget(),
        creates_inventory_namespace: snapshot.creates_inventory_namespace,
        baseline: Baseline {
            version: snapshot.entries.version,
            listed: snapshot.listed,
            namespaces: snapshot.named_namespaces,
            objects,
        },
        members: snapshot.members,
        namespaces: snapshot.namespaces,
        discovery: snapshot.discovery,
        catalog: snapshot.catalog,
    };
    (report, steps)
}

fn check_inventory(snapshot: &Snapshot, to_record: &[Key], options: &Options, report: &mut Report) {
    let inventory = &snapshot.inventory;
    let key = Key::new("", "ConfigMap", inventory.namespace(), inventory.name());
    if snapshot.has_hidden_entries && options.policy != Policy::AdoptAll {
        report.block(&key, Reason::StoreChanged);
    }
    if to_record.is_empty() {
        return;
    }
    if !snapshot.has_namespace(&key.namespace) {
        report.block(&key, Reason::NoNamespace);
    }
    if !fit_in_a_config_map(snapshot.entries.keys.iter().chain(to_record)) {
        report.block(&key, Reason::InventoryFull);
    }
}

fn is_unfinished_parent((target, live): &(Target, Option<Live>)) -> bool {
    let is_pending = |live| matches!(status::of(target, live), State::Pending(_));
    target.key.makes_child_releases() && live.as_ref().is_some_and(is_pending)
}
