//! Puts the causes in order, root causes first. It makes no request.

use cozystack_models::Status;

use super::{
    instances::{self, Instances},
    parts, pods, refusals, release,
    surroundings::Surroundings,
};
use crate::{
    Readiness,
    diagnosis::{Cause, CauseKind, WorkloadKind},
    operate::kinds::Stop,
};

/// All that was read.
pub(super) struct Evidence<'a> {
    pub(super) readiness: &'a Readiness,
    pub(super) status: &'a Status,
    pub(super) around: &'a Surroundings,
    pub(super) instances: &'a [Instances],
    /// The modules and applications that it needs and lacks.
    pub(super) missing: Vec<Cause>,
    pub(super) stop: Option<Stop>,
    /// Set if pods are missing and the quota has no room for one.
    pub(super) full_quota: Option<Cause>,
}

pub(super) fn causes(evidence: Evidence<'_>) -> Vec<Cause> {
    let Evidence {
        readiness,
        around,
        instances,
        ..
    } = evidence;
    let (of_release, symptoms) = release::causes(readiness, evidence.status, around);
    if *readiness == Readiness::Terminating {
        return of_release;
    }
    let is_installed = readiness.is_ready();
    let refusals = quota_refusals(&evidence);
    let (before_pods, after_pods) = parts::causes(around);

    let mut causes = evidence.missing;
    // Whatever the namespace's labels say, something has made a bucket that is provisioned.
    let mut workloads = around.workloads.iter();
    if workloads.any(|each| each.kind == WorkloadKind::Bucket && each.is_operational) {
        causes.retain(|cause| cause.kind != CauseKind::MissingModule);
    }
    causes.extend(of_release);
    causes.extend(refusals);
    causes.extend(before_pods);
    causes.extend(pods::causes(around, is_installed));
    causes.extend(after_pods);
    match evidence.stop {
        Some(Stop::Seen(cause)) => causes.push(cause),
        Some(Stop::Guessed(cause)) if is_installed && causes.is_empty() => causes.push(cause),
        _ => causes.extend(instances.iter().filter_map(Instances::cause)),
    }
    causes.extend(symptoms);
    causes
}

pub(super) fn summary(readiness: &Readiness, causes: &[Cause], instances: &[Instances]) -> String {
    let is_stopped = causes.iter().any(|cause| cause.kind == CauseKind::Stopped);
    let state = match readiness {
        Readiness::Ready if causes.is_empty() => "ready",
        Readiness::Ready if is_stopped => "stopped",
        Readiness::Ready => match instances::summary(instances) {
            Some(share) => return share,
            None => "installed, but not ready",
        },
        Readiness::Failed(_) => "the Helm release failed",
        Readiness::Terminating => "being deleted",
        _ => "the current spec is not installed yet",
    };
    state.to_owned()
}

/// An Event outlives its cause by an hour, so a refusal counts only while something is missing.
fn quota_refusals(evidence: &Evidence<'_>) -> Vec<Cause> {
    let Evidence {
        readiness,
        around,
        instances,
        ..
    } = evidence;
    let lacks_parts = match instances.iter().any(Instances::are_wanted) {
        true => instances.iter().any(Instances::lacks_pods),
        false => around.workloads.is_empty(),
    };
    if matches!(evidence.stop, Some(Stop::Seen(_))) || (readiness.is_ready() && !lacks_parts) {
        return Vec::new();
    }
    let reported = refusals::reported(readiness, around);
    if reported.is_empty() {
        return Vec::from_iter(evidence.full_quota.clone());
    }
    reported
}
