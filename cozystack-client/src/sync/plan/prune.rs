//! Which of the objects that have left the set are deleted, and in which order.

use std::{cmp::Reverse, collections::HashSet};

use cozystack_schema::Catalog;
use cozystack_validate::{Footprint, Impact, Loss, Resources};
use serde_json::json;

use super::{
    contents::{Scope, Stakes},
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
        inventory::Ownership,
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

pub(super) fn plan(snapshot: &Snapshot, options: &Options, report: &mut Report) -> Vec<Deletion> {
    if !snapshot.prunes {
        return Vec::new();
    }
    let retained = report_retained(snapshot, report);
    let left = snapshot.candidates.iter().map(PruneCandidate::key);
    let mut order = Order::new(
        snapshot.inventory.namespace(),
        snapshot.members.iter().chain(left),
    );
    let mut pruned: Vec<_> = snapshot.prunable().collect();
    for (target, live) in &pruned {
        if let Some(spec) = live.as_application().and_then(|live| live.spec_json().ok()) {
            order.add_references(&target.key, spec);
        }
    }
    pruned.sort_by_cached_key(|(target, _)| {
        (
            Reverse(order.stage(&target.key)),
            target.key.makes_child_releases(),
        )
    });
    let scope = Scope {
        members: &snapshot.members,
        retained,
        inventory: snapshot.inventory.key(),
        is_destroy: options.destroy,
        pruned: pruned.iter().map(|(target, _)| &target.key).collect(),
        pruned_uids: pruned.iter().filter_map(|(_, live)| live.uid()).collect(),
    };
    let around = scope.neighbourhood(&snapshot.neighbours);
    // One that is terminating is no change, but later stages must still wait for it.
    for (target, live) in pruned.iter().filter(|(_, live)| !live.is_terminating()) {
        let key = &target.key;
        let (mut change, mut losses) = match describe(target, live, &snapshot.catalog) {
            Ok(described) => described,
            Err(error) => {
                report.block(key, Reason::Rejected(error.to_string()));
                continue;
            }
        };
        let contents = snapshot.contents.get(key).map_or(&[][..], Vec::as_slice);
        let Stakes {
            held,
            losses: along,
        } = scope.stakes(key, live, contents, &around);
        losses.extend(along);
        change.notes = losses
            .iter()
            .map(|loss| format!("destroys data: {loss}"))
            .collect();
        report.changes.push(change);
        if !losses.is_empty() && !options.allows(Allow::DataLoss) {
            report.block(key, Reason::Dangerous(Refusal::DataLoss(losses)));
        }
        if let Some(users) = snapshot.users.get(key) {
            report.block(key, Reason::Dangerous(Refusal::InUse(users.clone())));
        }
        if !held.is_empty() {
            report.block(key, Reason::Holds(held));
        }
    }
    let deletion = |(target, live): &(&Target, &Live)| Deletion {
        target: (*target).clone(),
        stage: order.stage(&target.key),
        live: (*live).clone(),
    };
    pruned.iter().map(deletion).collect()
}

/// Returns those that are still ours, and say themselves that they must stay.
fn report_retained<'a>(snapshot: &'a Snapshot, report: &mut Report) -> HashSet<&'a Key> {
    let mut retained = HashSet::new();
    for candidate in &snapshot.candidates {
        match candidate {
            PruneCandidate::Unknown(key, reason) => report.retain(key, reason.clone()),
            PruneCandidate::Exists(Target { key, .. }, live) if !live.is_terminating() => {
                if let Some(reason) = snapshot.inventory.reason_to_retain(live) {
                    report.retain(key, reason);
                    retained.extend(
                        (snapshot.inventory.ownership(live) == Ownership::Ours).then_some(key),
                    );
                }
            }
            _ => {}
        }
    }
    retained
}

fn describe(target: &Target, live: &Live, catalog: &Catalog) -> Result<(Change, Vec<Loss>), Error> {
    let mut change = Change::new(Action::Delete, target, String::new());
    let losses = match live {
        Live::Application(live) => {
            let app = as_written(catalog, live)?;
            let shown = json!({"spec": served(catalog, &target.key.kind)?.mask(&app.spec)});
            change.diff = unified_diff(Some(&shown), None);
            change.impact = Impact::of_deletion(catalog, &app);
            let footprint = Footprint::of(catalog, &app).ok();
            change.footprint = footprint.map(|it| &Resources::default() - it.total());
            change.impact.destroys().to_vec()
        }
        Live::Object(live) => {
            change.diff = mask::diff(&target.key, Some(&as_manifest(live)), None);
            Vec::from_iter(loss::of_deletion(&target.key, live))
        }
    };
    Ok((change, losses))
}
