//! What the Helm release and its child releases say.

use std::collections::HashSet;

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

/// The causes, and whether they are only the symptom of a fault in the workloads.
pub(super) fn causes(readiness: &Readiness, around: &Surroundings) -> (Vec<Cause>, bool) {
    let (cause, is_symptom) = match readiness {
        Readiness::Ready => return (Vec::new(), false),
        Readiness::Failed(ready) => {
            let is_symptom = FAILED_WHILE_WAITING
                .iter()
                .any(|words| ready.message.contains(words));
            let advice = match (ready.reason.as_str(), is_symptom) {
                ("ValuesError", _) => "Applications run only in a tenant's namespace.",
                (_, true) => "The platform tries again every 30 s; mend what it waited for.",
                (_, false) => "Correct the spec. The platform tries again every 30 s.",
            };
            let message = format!("{}: {}", ready.reason, one_line(&ready.message, around));
            (
                Cause::new(CauseKind::ReleaseFailed, message, advice),
                is_symptom,
            )
        }
        Readiness::NotTried => {
            let message = "Flux has not tried this spec yet: it is queued behind other Helm releases, or suspended by a restore";
            let advice = "Wait. Each install ahead of it can hold one of Flux's five workers for ten minutes.";
            (Cause::new(CauseKind::Queued, message, advice), false)
        }
        Readiness::Terminating => {
            let advice = "Wait until it is gone before you create it again.";
            (
                Cause::new(CauseKind::Terminating, "it is being uninstalled", advice),
                false,
            )
        }
        other => (
            Cause::new(CauseKind::InProgress, other.to_string(), "Wait."),
            true,
        ),
    };
    let mut causes = failed_children(around);
    let is_symptom = is_symptom && causes.is_empty();
    causes.push(cause);
    (causes, is_symptom)
}

/// A parent says only that it waited in vain. Why, its child's last Event tells.
fn failed_children(around: &Surroundings) -> Vec<Cause> {
    let mut seen = HashSet::from([around.release.as_str()]);
    let mut causes = Vec::new();
    for event in &around.events {
        if let Some(child) = event.helm_release()
            && seen.insert(child)
            && event.is_warning()
            && !FAILED_WHILE_WAITING
                .iter()
                .any(|words| event.message().contains(words))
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
