//! From dry runs to ordered writes.

use cozystack_validate::Findings;

use super::{
    loss,
    order::Order,
    steps::{Report, Write},
    validate::validate,
};
use crate::{
    Action, Allow, Refusal,
    sync::{
        blocker::Reason,
        change::Change,
        live::Live,
        mask,
        options::Options,
        read::{Comparison, Desired, DryRun, Outcome, Payload, Snapshot},
        resource::Target,
        status::{self, State},
    },
    write::WritePlan,
};

const ESTIMATED: &str =
    "the server can check it only after an earlier step, so this diff is an estimate";

/// The writes, and the unchanged objects that are not ready. Each object is also added to `seen`,
/// as it is now.
pub(super) fn plan(
    mut set: Vec<Desired>,
    snapshot: &Snapshot,
    options: &Options,
    report: &mut Report,
    seen: &mut Vec<(Target, Option<Live>)>,
) -> (Vec<Write>, Vec<Target>) {
    let mut order = Order::new(snapshot.inventory.namespace(), &snapshot.members);
    for desired in &mut set {
        check_placement(desired, snapshot, options, report);
        if let Outcome::Application(write) = &mut desired.dry_run.outcome {
            write.assess(&snapshot.validations[&desired.target.key.namespace].validator);
            order.add_references(&desired.target.key, &write.new.spec);
        }
    }
    let mut findings = validate(&set, snapshot);
    for desired in &mut set {
        if let DryRun {
            outcome: Outcome::Application(write),
            objections,
            ..
        } = &mut desired.dry_run
        {
            let findings = findings.remove(&desired.position).unwrap_or_default();
            objections.extend(objections_to(write, &findings, options));
            report.findings.extend(findings);
        }
    }
    set.sort_by_cached_key(|it| {
        let key = &it.target.key;
        (order.stage(key), key.makes_child_releases(), key.clone())
    });

    let affecting = set.iter().filter(|it| affects_admission(it)).count();
    let (mut writes, mut unready) = (Vec::new(), Vec::new());
    for desired in set {
        let may_be_admitted = affecting > usize::from(affects_admission(&desired));
        let Desired {
            target,
            live,
            dry_run,
            awaits_definition,
            ..
        } = desired;
        let DryRun {
            outcome,
            mut objections,
            refused_for_now,
        } = dry_run;
        let is_known = !matches!(outcome, Outcome::Unknown);
        let losses = check_losses(&target, &outcome, snapshot, options, &mut objections);
        let mut described = describe(&target, outcome);
        if let Some((change, _)) = &mut described {
            change.notes.extend(losses);
        }
        match (refused_for_now, &mut described) {
            (Some(message), Some((change, _))) if may_be_admitted => change.notes.push(format!(
                "the server refuses it now, which an earlier step may mend: {message}"
            )),
            (refusal, _) => objections.extend(refusal.map(Reason::Rejected)),
        }
        for reason in objections {
            report.block(&target.key, reason);
        }
        if let Some((change, payload)) = described {
            writes.push(Write {
                stage: order.stage(&target.key),
                target: target.clone(),
                action: change.action,
                payload,
                awaits_definition,
            });
            report.changes.push(change);
        } else if let Some(live) = live.as_ref().filter(|_| is_known) {
            report.unchanged.push(target.key.id());
            if status::of(&target, live) != State::Ready {
                unready.push(target.clone());
            }
        }
        seen.push((target, live));
    }
    (writes, unready)
}

/// Checks that the policy allows writing it, and that it has a namespace.
fn check_placement(desired: &Desired, snapshot: &Snapshot, options: &Options, report: &mut Report) {
    let key = &desired.target.key;
    if let Some(live) = &desired.live {
        // Its dry run has refused it.
        if live.is_terminating() {
            return;
        }
        if let Some(reason) =
            Reason::of_ownership(snapshot.inventory.ownership(live), options.policy)
        {
            report.block(key, reason);
        }
    }
    if !snapshot.has_namespace(&key.namespace) {
        report.block(key, Reason::NoNamespace);
    }
}

fn objections_to(write: &WritePlan, findings: &Findings, options: &Options) -> Vec<Reason> {
    let mut objections = Vec::new();
    // A change that cannot take effect is an immutable one too, and that refusal can be lifted.
    let is_immutable = !write.preview.impact.immutable().is_empty();
    let errors = findings
        .errors()
        .filter(|it| !(is_immutable && it.rule == "change.refused"));
    let errors: Findings = errors.cloned().collect();
    if errors.has_errors() {
        objections.push(Reason::Invalid(errors));
    }
    objections.extend(write.refusal(&options.allowed).map(Reason::Dangerous));
    objections
}

/// Objects to the data that an ordinary object's update destroys, and returns a note on it.
fn check_losses(
    target: &Target,
    outcome: &Outcome,
    snapshot: &Snapshot,
    options: &Options,
    objections: &mut Vec<Reason>,
) -> Option<String> {
    let Outcome::Object(_, comparison) = outcome else {
        return None;
    };
    let (key, before, after) = (&target.key, comparison.before.as_ref()?, &comparison.after);
    let loss = loss::of_update(key, before, after)?;
    let note = format!("destroys data: {loss}");
    if !options.allows(Allow::DataLoss) {
        objections.push(Reason::Dangerous(Refusal::DataLoss(vec![loss])));
    }
    let claims = loss::retained_claims(key, before, after, &snapshot.neighbours);
    objections.extend((!claims.is_empty()).then_some(Reason::RetainedClaims(claims)));
    Some(note)
}

/// The change and what makes it, if there is one.
fn describe(target: &Target, outcome: Outcome) -> Option<(Change, Payload)> {
    let action: Action = outcome.action()?;
    match outcome {
        Outcome::Application(mut write) => {
            let preview = &mut write.preview;
            let change = Change {
                notes: preview.notes(),
                impact: preview.impact.clone(),
                dropped_overrides: preview.dropped_overrides.clone(),
                footprint: preview.footprint.clone(),
                ..Change::new(action, target, std::mem::take(&mut preview.diff))
            };
            Some((change, Payload::Application(write)))
        }
        Outcome::Object(payload, comparison) => {
            let Comparison {
                before,
                after,
                is_estimate,
            } = &*comparison;
            let diff = mask::diff(&target.key, before.as_ref(), Some(after));
            let change = Change {
                notes: Vec::from_iter(is_estimate.then(|| ESTIMATED.to_owned())),
                ..Change::new(action, target, diff)
            };
            Some((change, *payload))
        }
        Outcome::Unknown | Outcome::Unchanged => None,
    }
}

/// Whether writing it can change what admission says of another object.
fn affects_admission(desired: &Desired) -> bool {
    const KINDS: [&str; 5] = [
        "Namespace",
        "ServiceAccount",
        "ResourceQuota",
        "LimitRange",
        "Service",
    ];
    let (group, kind) = desired.target.key.group_kind();
    desired.dry_run.outcome.action().is_some()
        && (group == "rbac.authorization.k8s.io"
            || kind.ends_with("Class")
            || KINDS.contains(&kind))
}
