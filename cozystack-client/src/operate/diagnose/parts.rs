//! Volumes, load balancers and buckets that are not there yet.

use std::collections::BTreeSet;

use super::{
    ownership::CLAIM,
    pods::{scheduling_failure, waits_for_volume},
    surroundings::Surroundings,
};
use crate::diagnosis::{Cause, CauseKind, WorkloadKind};

/// The causes that rank before those of pods, and those that rank after.
pub(super) fn causes(around: &Surroundings) -> (Vec<Cause>, Vec<Cause>) {
    // Most classes bind a volume only once its pod has a node.
    let waits_for_node =
        (around.pods.iter()).any(|pod| scheduling_failure(pod).is_some() && !waits_for_volume(pod));
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for claim in unbound_claims(around) {
        let why = around.warning_about(CLAIM, claim);
        let rank = if why.is_none() && waits_for_node {
            &mut after
        } else {
            &mut before
        };
        rank.push(Cause::new(
            CauseKind::UnboundVolume,
            with_reason(format!("volume {claim} is not bound"), why),
            "Check that the storage class exists and has room for this size. Some classes bind a volume only when a pod uses it.",
        ));
    }
    for service in without_address(around) {
        after.push(Cause::new(
            CauseKind::NoAddress,
            with_reason(
                format!("load balancer {service} has no address"),
                around.warning_about("Service", service),
            ),
            "Ask the platform's operator for a free address, or turn `external` off.",
        ));
    }
    for bucket in with_state(around, WorkloadKind::Bucket, false) {
        after.push(Cause::new(
            CauseKind::BucketPending,
            with_reason(
                format!("bucket {bucket} is not provisioned"),
                around.warning_about("BucketClaim", bucket),
            ),
            "Check that the object storage of this tenant, or of one above, is ready.",
        ));
    }
    (before, after)
}

/// No tenant reads claims. Some have a Workload, and of the others only their pods tell.
fn unbound_claims(around: &Surroundings) -> BTreeSet<&str> {
    let bound: BTreeSet<_> = with_state(around, WorkloadKind::Volume, true).collect();
    let pending = around.pods.iter().filter(|pod| pod.phase() == "Pending");
    let of_pods = pending.flat_map(|pod| {
        let is_unplaced = pod.condition("PodScheduled")["status"] != "True";
        let is_unbound = move |claim: &&str| {
            waits_for_volume(pod) || (is_unplaced && around.warning_about(CLAIM, claim).is_some())
        };
        pod.claims().filter(is_unbound)
    });
    let of_pods = of_pods.filter(|claim| !bound.contains(claim));
    with_state(around, WorkloadKind::Volume, false)
        .chain(of_pods)
        .collect()
}

fn without_address(around: &Surroundings) -> BTreeSet<&str> {
    let labelled = around.services.iter().filter(|service| {
        service["spec"]["type"] == "LoadBalancer"
            && service["status"]["loadBalancer"]["ingress"][0].is_null()
    });
    let labelled = labelled.filter_map(|service| service["metadata"]["name"].as_str());
    labelled
        .chain(with_state(around, WorkloadKind::LoadBalancer, false))
        .collect()
}

fn with_state(
    around: &Surroundings,
    kind: WorkloadKind,
    is_operational: bool,
) -> impl Iterator<Item = &str> {
    (around.workloads.iter())
        .filter(move |workload| workload.kind == kind && workload.is_operational == is_operational)
        .map(|workload| workload.name.as_str())
}

fn with_reason(fact: String, reason: Option<String>) -> String {
    match reason {
        Some(reason) => format!("{fact}: {reason}"),
        None => fact,
    }
}
