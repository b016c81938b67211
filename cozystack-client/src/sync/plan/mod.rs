//! The second step of a sync: deciding what to write and delete, in which order, and what speaks
//! against it. It does no I/O.

mod contents;
mod loss;
mod order;
mod prune;
mod steps;
mod validate;
mod writes;

pub(crate) use self::{
    contents::Scope,
    steps::{Deletion, Report, Steps, Write},
};
use super::{blocker::Reason, options::Options, read::Snapshot};

pub(crate) fn plan(mut snapshot: Snapshot, options: &Options) -> (Report, Steps) {
    let mut report = Report::new(snapshot.inventory.clone());
    report.blockers.append(&mut snapshot.unreadable);
    check_inventory(&snapshot, &mut report);
    let desired = std::mem::take(&mut snapshot.desired);
    let (writes, unready) = writes::plan(desired, &snapshot, options, &mut report);
    let (deletions, to_forget) = prune::plan(&snapshot, options, &mut report);
    report.blockers.append(&mut snapshot.denied);
    let steps = Steps {
        writes,
        unready,
        deletions,
        to_forget,
        records_members: snapshot.records_members(),
        creates_inventory_namespace: snapshot.creates_inventory_namespace,
        members: snapshot.members,
        namespaces: snapshot.namespaces,
        discovery: snapshot.discovery,
        catalog: snapshot.catalog,
    };
    (report, steps)
}

fn check_inventory(snapshot: &Snapshot, report: &mut Report) {
    let Some(key) = snapshot
        .inventory
        .key()
        .filter(|_| snapshot.records_members())
    else {
        return;
    };
    if !snapshot.has_namespace(&key.namespace) {
        report.block(&key, Reason::NoNamespace);
    }
}
