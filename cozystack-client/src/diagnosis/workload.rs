use std::{collections::BTreeMap, fmt};

use cozystack_models::platform::Workload;
use cozystack_schema::{Quantity, printable};
use serde::Serialize;

/// One pod, volume, load balancer or bucket of an application, as its Workload object reports it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorkloadState {
    /// What it is.
    pub kind: WorkloadKind,
    /// The name of the pod, the claim or the Service.
    pub name: String,
    /// Whether the pod is ready, the volume bound, the address given or the bucket made.
    pub is_operational: bool,
    /// What it holds, under the platform's own keys. A pod's amounts are requests, not limits.
    pub resources: BTreeMap<String, Quantity>,
}

/// What a Workload object stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum WorkloadKind {
    /// A pod, which may hold a virtual machine.
    Pod,
    /// A volume claim.
    Volume,
    /// A Service of type LoadBalancer.
    LoadBalancer,
    /// A bucket claim.
    Bucket,
    /// Something that a later platform reports.
    Other,
}

impl WorkloadState {
    pub(crate) fn of(workload: &Workload) -> Self {
        let whole_name = workload.metadata.name.as_deref().unwrap_or_default();
        let (kind, name) = match whole_name.split_once('-') {
            Some(("pod", name)) => (WorkloadKind::Pod, name),
            Some(("pvc", name)) => (WorkloadKind::Volume, name),
            Some(("svc", name)) => (WorkloadKind::LoadBalancer, name),
            Some(("bucket", name)) => (WorkloadKind::Bucket, name),
            _ => (WorkloadKind::Other, whole_name),
        };
        let status = workload.status.get();
        let resources = status.and_then(|status| status.resources.get());
        Self {
            kind,
            name: name.to_owned(),
            is_operational: status.and_then(|status| status.operational.get()) == Some(&true),
            resources: (resources.into_iter().flat_map(|all| all.iter()))
                .map(|(key, amount)| (key.to_owned(), amount.clone()))
                .collect(),
        }
    }
}

impl fmt::Display for WorkloadState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, up, down) = match self.kind {
            WorkloadKind::Pod => ("pod", "is ready", "is not ready"),
            WorkloadKind::Volume => ("volume", "is bound", "is not bound"),
            WorkloadKind::LoadBalancer => ("load balancer", "has an address", "has no address"),
            WorkloadKind::Bucket => ("bucket", "is provisioned", "is not provisioned"),
            WorkloadKind::Other => ("workload", "is operational", "is not operational"),
        };
        let state = if self.is_operational { up } else { down };
        write!(f, "{kind} {} {state}", printable(&self.name))
    }
}
