// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`WorkloadMonitor`], and the types of its fields.

use crate::wire::prelude::*;

crate::platform::resource! {
    /// Counts the ready pods of one part of an application. `WorkloadsReady` comes from these.
    ///
    /// Served by `cozystack.io/v1alpha1`, in a namespace.
    pub struct WorkloadMonitor {
        /// The latest count.
        pub status: Field<WorkloadMonitorStatus> = "status",
    }
    spec = WorkloadMonitorSpec;
    api = ("cozystack.io", "v1alpha1", "WorkloadMonitor", "workloadmonitors", NamespaceResourceScope);
}

block! {
    /// The pods to count, and how many are enough.
    pub struct WorkloadMonitorSpec {
        /// The software, such as `redis`.
        pub kind: Field<String> = ("kind", with_kind),
        /// With fewer ready pods than this, the part is down.
        pub min_replicas: Field<i64> = ("minReplicas", with_min_replicas),
        /// How many pods there should be.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// The labels of the pods.
        ///
        /// Required.
        pub selector: Field<Map<String>> = ("selector", with_selector),
        /// The part's role, such as `sentinel`.
        pub type_: Field<String> = ("type", with_type),
        /// The release that the part runs.
        pub version: Field<String> = ("version", with_version),
    }
}

block! {
    /// The latest count.
    pub struct WorkloadMonitorStatus {
        /// How many of the pods are ready.
        pub available_replicas: Field<i64> = ("availableReplicas", with_available_replicas),
        /// How many there are, ready or not.
        pub observed_replicas: Field<i64> = ("observedReplicas", with_observed_replicas),
        /// True while enough are ready.
        pub operational: Field<bool> = ("operational", with_operational),
    }
}
