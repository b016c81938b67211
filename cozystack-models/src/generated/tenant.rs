// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Tenant`], and the types of its fields.

use crate::wire::prelude::*;

/// An isolated namespace for applications and further tenants, named in lower-case letters and
/// digits. It inherits each module that it does not run itself.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys every application in its namespace and in
/// nested tenants, with their data.
pub type Tenant = App<TenantSpec>;

block! {
    /// The spec of [`Tenant`].
    pub struct TenantSpec {
        /// Runs a separate cluster for untrusted code, to which the tenant has no kubeconfig.
        /// Leaving it out of an update turns it off.
        ///
        /// Default: `false`. Served by 1.7 and next. Turning it off destroys that cluster, with its
        /// workloads and their volumes.
        pub computeplane: Field<bool> = ("computeplane", with_computeplane),
        /// Runs the tenant's own etcd, which Kubernetes clusters need. Leaving it out of an update
        /// turns it off.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next. Turning it off destroys the state of
        /// every Kubernetes cluster that uses this etcd, in nested tenants too.
        pub etcd: Field<bool> = ("etcd", with_etcd),
        /// Runs the tenant's own Gateway. Unset is the same as `false`, and null fails the Helm
        /// release.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub gateway: Field<bool> = ("gateway", with_gateway),
        /// Which implementation runs that Gateway; empty takes the platform's. One that the
        /// platform does not allow leaves the Gateway broken.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub gateway_class: Field<String> = ("gatewayClass", with_gateway_class),
        /// The domain that the tenant's services are published under; empty puts it below the
        /// parent's. Only platform administrators may set or change it.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub host: Field<String> = ("host", with_host),
        /// Runs the tenant's own ingress controller. Turning it off gives up that controller's
        /// address.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub ingress: Field<bool> = ("ingress", with_ingress),
        /// Runs the tenant's own monitoring. Leaving it out of an update turns it off.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next. Turning it off destroys all metrics and
        /// logs kept there, those of nested tenants too.
        pub monitoring: Field<bool> = ("monitoring", with_monitoring),
        /// Caps on what the tenant may use, within the parent's. Write plain keys such as `cpu` and
        /// `memory`, never `requests.cpu`.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resource_quotas: Field<Map<Quantity>> = ("resourceQuotas", with_resource_quotas),
        /// The SchedulingClass that decides where the tenant's pods run. If the parent has one,
        /// that one applies.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub scheduling_class: Field<String> = ("schedulingClass", with_scheduling_class),
        /// Runs the tenant's own S3 storage, which buckets need. Leaving it out of an update turns
        /// it off.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next. Turning it off destroys every bucket kept
        /// there, those of nested tenants too.
        pub seaweedfs: Field<bool> = ("seaweedfs", with_seaweedfs),
        /// Stores the tenant's traces with the root tenant's. It needs `monitoring` here, and
        /// central hosting there.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub tracing_central: Field<bool> = ("tracingCentral", with_tracing_central),
    }
    spec_of EMBEDDED;
}

impl Spec for TenantSpec {
    const KIND: &'static str = "Tenant";
    const PLURAL: &'static str = "tenants";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Tenant", "tenants", "tenant-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/tenant.json")),
        (Release::V1_7, include_str!("schemas/1.7/tenant.json")),
        (Release::Next, include_str!("schemas/1.7/tenant.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "every application in its namespace and in nested tenants, with their data")),
        ("computeplane", Mark::Destroys(When::Disabled, "that cluster, with its workloads and their volumes")),
        ("etcd", Mark::Destroys(When::Disabled, "the state of every Kubernetes cluster that uses this etcd, in nested tenants too")),
        ("monitoring", Mark::Destroys(When::Disabled, "all metrics and logs kept there, those of nested tenants too")),
        ("seaweedfs", Mark::Destroys(When::Disabled, "every bucket kept there, those of nested tenants too")),
    ],
)
.with_facts(include_str!("facts/tenant.json"))
.with_docs(include_str!("docs/tenant.json"));
