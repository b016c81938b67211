//! What the Helm release and its child releases say.

use std::collections::HashSet;

use cozystack_models::{Condition, Status};

use super::surroundings::Surroundings;
use crate::{
    Readiness,
    diagnosis::{Cause, CauseKind},
};

/// How Helm says that it applied the manifests, and that something in them did not come up.
const FAILED_WHILE_WAITING: [&str; 5] = [
    "context deadline exceeded",
    "hooks failed",
    "stalled resources",
    "timed out waiting",
    "timeout waiting",
];
const RETRY: &str = "The platform tries again every 30 s.";

/// The root causes, and those that are only the symptom of a fault in the workloads.
pub(super) fn causes(
    readiness: &Readiness,
    status: &Status,
    around: &Surroundings,
) -> (Vec<Cause>, Vec<Cause>) {
    let failed = |type_| {
        status
            .condition(type_)
            .filter(|condition| condition.is_false())
    };
    let (mut roots, mut symptoms) = (Vec::new(), Vec::new());
    if !readiness.is_ready() {
        roots = failed_children(around);
    }
    match readiness {
        Readiness::Ready => {}
        Readiness::Failed(ready) if failed_while_waiting(&ready.message) => {
            symptoms.push(failure("", ready, &format!("Mend what Helm waited for. {RETRY}"), around));
        }
        Readiness::Failed(ready) if ready.reason == "ValuesError" => {
            roots.push(failure("", ready, "Applications run only in a tenant's namespace.", around));
        }
        Readiness::Failed(ready) => roots.push(failure("", ready, &format!("Correct the spec. {RETRY}"), around)),
        Readiness::NotTried => roots.push(Cause::new(
            CauseKind::Queued,
            "Flux has not tried this spec yet: it is queued behind other Helm releases, or suspended",
            "Wait. Each install ahead of it can hold one of Flux's five workers for ten minutes.",
        )),
        Readiness::Terminating => {
            let uninstall = failed("Ready").filter(|ready| ready.reason.starts_with("Uninstall"));
            let advice = "The platform tries again. If it goes on failing, ask its operator.";
            roots = Vec::from_iter(uninstall.map(|ready| failure("", ready, advice, around)));
            let advice = "Wait until it is gone before you create it again.";
            roots.push(Cause::new(CauseKind::Terminating, "it is being uninstalled", advice));
        }
        other => {
            // A Helm release that keeps failing is in progress for part of the time, or most of it.
            let advice = "Unless you have changed the spec since, this attempt may fail in the same way.";
            let earlier = failed("Released").map(|last| failure("the last attempt ended in ", last, advice, around));
            symptoms.extend(earlier);
            symptoms.push(Cause::new(CauseKind::InProgress, other.to_string(), "Wait."));
        }
    }
    (roots, symptoms)
}

fn failure(lead: &str, condition: &Condition, advice: &str, around: &Surroundings) -> Cause {
    let message = format!(
        "{lead}{}: {}",
        condition.reason,
        one_line(&condition.message, around)
    );
    Cause::new(CauseKind::ReleaseFailed, message, advice)
}

fn failed_while_waiting(message: &str) -> bool {
    FAILED_WHILE_WAITING
        .iter()
        .any(|words| message.contains(words))
}

/// A parent says only that it waited in vain. Why, its child's last Event tells.
fn failed_children(around: &Surroundings) -> Vec<Cause> {
    let mut seen = HashSet::from([around.release.as_str()]);
    let mut causes = Vec::new();
    for event in &around.events {
        if let Some(child) = event.helm_release()
            && seen.insert(child)
            && event.is_warning()
            && !failed_while_waiting(event.message())
        {
            let message = format!(
                "its Helm release {child} failed: {}",
                one_line(event.message(), around)
            );
            causes.push(Cause::new(
                CauseKind::ReleaseFailed,
                message,
                "Correct the spec.",
            ));
        }
    }
    causes
}

/// Masked, and without the log that Flux appends.
fn one_line(message: &str, around: &Surroundings) -> String {
    let masked = around.secrets.scrub(message);
    let error = masked.split("Last Helm logs:").next().unwrap_or_default();
    Vec::from_iter(error.split_whitespace()).join(" ")
}
