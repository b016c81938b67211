//! Which of the objects that have left the set are deleted, and in which order.

use std::cmp::Reverse;

use cozystack_schema::Catalog;
use cozystack_validate::{Impact, Loss};
use serde_json::json;

use super::{
    contents::Scope,
    loss,
    order::Order,
    steps::{Deletion, Report},
};
use crate::{
    Action, Allow, Error, Refusal,
    platform::served,
    sync::{
        blocker::Reason,
        change::Change,
        inventory::reason_to_retain,
        key::Key,
        live::{Live, as_manifest},
        mask,
        options::Options,
        read::{PruneCandidate, Snapshot},
        resource::Target,
    },
    text_diff::unified_diff,
    write::as_written,
};

/// The deletions, and the entries that a ConfigMap inventory loses after them.
pub(super) fn plan(
    snapshot: &Snapshot,
    options: &Options,
    report: &mut Report,
) -> (Vec<Deletion>, Vec<Key>) {
    let to_forget = report_retained(snapshot, report);
    let mut order = Order::new(
        snapshot.inventory.namespace(),
        snapshot.members.iter().chain(&to_forget),
    );
    let mut pruned: Vec<_> = snapshot.prunable().collect();
    for (target, live) in &pruned {
        if let Some(spec) = live.as_application().and_then(|live| live.spec_json().ok()) {
            order.add_references(&target.key, spec);
        }
    }
    pruned.sort_by_cached_key(|(target, _)| Reverse(order.stage(&target.key)));
    let scope = Scope {
        members: &snapshot.members,
        inventory: snapshot.inventory.key(),
        is_destroy: options.destroy,
        pruned: pruned.iter().map(|(target, _)| &target.key).collect(),
        pruned_uids: pruned.iter().filter_map(|(_, live)| live.uid()).collect(),
    };
    // One that is terminating is no change, but later stages must still wait for it.
    for (target, live) in pruned.iter().filter(|(_, live)| !live.is_terminating()) {
        let key = &target.key;
        if let Some(refusal) = snapshot.delete_refusals.get(key) {
            report.block(key, Reason::Dangerous(refusal.clone()));
        }
        let (mut change, losses) = match describe(target, live, &snapshot.catalog) {
            Ok(described) => described,
            Err(error) => {
                report.block(key, Reason::Rejected(error.to_string()));
                continue;
            }
        };
        change.notes = losses
            .iter()
            .map(|loss| format!("destroys data: {loss}"))
            .collect();
        report.changes.push(change);
        if !losses.is_empty() && !options.allows(Allow::DataLoss) {
            report.block(key, Reason::Dangerous(Refusal::DataLoss(losses)));
        }
        let held = snapshot
            .contents
            .get(key)
            .map(|contents| scope.held_by(key, live, contents));
        if let Some(held) = held.filter(|held| !held.is_empty()) {
            report.block(key, Reason::Holds(held));
        }
    }
    let deletion = |(target, live): &(&Target, &Live)| Deletion {
        target: (*target).clone(),
        stage: order.stage(&target.key),
        uid: live.uid().map(str::to_owned),
    };
    (pruned.iter().map(deletion).collect(), to_forget)
}

/// Returns the keys that the inventory need not list after the prune.
fn report_retained(snapshot: &Snapshot, report: &mut Report) -> Vec<Key> {
    let mut to_forget = Vec::new();
    for candidate in &snapshot.candidates {
        match candidate {
            PruneCandidate::Unknown(key, reason) => report.retain(key, reason.clone()),
            PruneCandidate::Gone(key) => to_forget.push(key.clone()),
            PruneCandidate::Exists(Target { key, .. }, live) => {
                to_forget.push(key.clone());
                let reason = reason_to_retain(&snapshot.inventory, live);
                if let Some(reason) = reason.filter(|_| !live.is_terminating()) {
                    report.retain(key, reason);
                }
            }
        }
    }
    to_forget
}

fn describe(target: &Target, live: &Live, catalog: &Catalog) -> Result<(Change, Vec<Loss>), Error> {
    let mut change = Change::new(Action::Delete, target, String::new());
    let losses = match live {
        Live::Application(live) => {
            let app = as_written(catalog, live)?;
            let shown = json!({"spec": served(catalog, &target.key.kind)?.mask(&app.spec)});
            change.diff = unified_diff(Some(&shown), None);
            change.impact = Impact::of_deletion(catalog, &app);
            change.impact.destroys().to_vec()
        }
        Live::Object(live) => {
            change.diff = mask::diff(&target.key, Some(&as_manifest(live)), None);
            Vec::from_iter(loss::of_deletion(&target.key, live))
        }
    };
    Ok((change, losses))
}
