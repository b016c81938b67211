// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Workload`], and the types of its fields.

use crate::wire::prelude::*;

crate::platform::resource! {
    /// What one pod, volume, Service or bucket of an application uses. It has no spec.
    ///
    /// Served by `cozystack.io/v1alpha1`, in a namespace.
    pub struct Workload {
        /// The usage, as the platform has recorded it.
        pub status: Field<WorkloadStatus> = "status",
    }
    api = ("cozystack.io", "v1alpha1", "Workload", "workloads", NamespaceResourceScope);
}

block! {
    /// The usage, as the platform has recorded it.
    pub struct WorkloadStatus {
        /// The software, such as `redis`.
        ///
        /// Required.
        pub kind: Field<String> = ("kind", with_kind),
        /// True while it is up.
        pub operational: Field<bool> = ("operational", with_operational),
        /// The amounts that it holds, by the resource's name.
        ///
        /// Required.
        pub resources: Field<Map<Quantity>> = ("resources", with_resources),
        /// Its role, such as `sentinel`.
        pub type_: Field<String> = ("type", with_type),
    }
}
