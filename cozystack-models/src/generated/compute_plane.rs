// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`ComputePlane`], and the types of its fields.

use super::Gpu;
use super::Kubelet;
use super::Resources;
use crate::wire::prelude::*;

/// A cluster for untrusted code, which the platform manages and the tenant cannot log in to. It is
/// always named `computeplane`, and needs the etcd module.
///
/// Served by 1.7 and next. Deleting it destroys the cluster, with its workloads and their volumes.
pub type ComputePlane = App<ComputePlaneSpec>;

block! {
    /// The spec of [`ComputePlane`].
    pub struct ComputePlaneSpec {
        /// Groups of workers, by names of up to 15 characters; one needs the role `ingress-nginx`.
        /// With no entry the platform makes a group `md0`, which goes away when the first entry is
        /// added.
        ///
        /// Default: `{}`. Served by 1.7 and next. Removing or renaming an entry may destroy the
        /// group's workers and whatever is stored on their disks.
        pub node_groups: Field<Map<NodeGroup>> = ("nodeGroups", with_node_groups),
    }
    spec_of EMBEDDED;
}

block! {
    /// One of `spec.nodeGroups.*`.
    pub struct NodeGroup {
        /// How large a worker's disk is. Respelling the same amount counts as a change.
        ///
        /// Default: `"20Gi"`. Served by 1.7 and next. A change replaces the workers.
        pub disk_size: Field<Quantity> = ("diskSize", with_disk_size),
        /// The GPUs that every worker gets, one entry a device.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub gpus: Field<Vec<Gpu>> = ("gpus", with_gpus, [Gpu]),
        /// The named VM size of a worker. It is ignored when `resources` gives both CPU and memory.
        ///
        /// Default: `"u1.medium"`. Served by 1.7 and next. A change replaces the workers.
        pub instance_type: Field<String> = ("instanceType", with_instance_type),
        /// Reservations and eviction thresholds of the workers.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub kubelet: Field<Kubelet> = ("kubelet", with_kubelet),
        /// The autoscaler adds no workers beyond this. The group with the ingress role needs at
        /// least 1.
        ///
        /// Default: `10`. Served by 1.7 and next.
        pub max_replicas: Field<i64> = ("maxReplicas", with_max_replicas),
        /// The autoscaler keeps at least this many workers. At 0, none starts until a pod needs
        /// one.
        ///
        /// Default: `0`. Served by 1.7 and next.
        pub min_replicas: Field<i64> = ("minReplicas", with_min_replicas),
        /// Sizes a worker directly, in place of an instance type. Give both members, and count the
        /// CPU in whole cores: even `2000m` fails.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// Each entry becomes a node role label.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub roles: Field<Vec<String>> = ("roles", with_roles, [String]),
        /// The storage class that provides this group's disks.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

impl Spec for ComputePlaneSpec {
    const KIND: &'static str = "ComputePlane";
    const PLURAL: &'static str = "computeplanes";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["ComputePlane", "computeplanes", ""],
    &[
        (Release::V1_7, include_str!("schemas/1.7/compute_plane.json")),
        (Release::Next, include_str!("schemas/1.7/compute_plane.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "the cluster, with its workloads and their volumes")),
        ("nodeGroups", Mark::Risks(When::Removed, "the group's workers and whatever is stored on their disks")),
        ("nodeGroups.*.diskSize", Mark::Rolls(Release::ALL)),
        ("nodeGroups.*.gpus", Mark::Rolls(Release::ALL)),
        ("nodeGroups.*.instanceType", Mark::Rolls(Release::ALL)),
        ("nodeGroups.*.kubelet", Mark::Rolls(Release::ALL)),
        ("nodeGroups.*.resources", Mark::Rolls(Release::ALL)),
        ("nodeGroups.*.roles", Mark::Rolls(Release::ALL)),
        ("nodeGroups.*.storageClass", Mark::Rolls(Release::ALL)),
    ],
)
.with_facts(include_str!("facts/compute_plane.json"))
.with_docs(include_str!("docs/compute_plane.json"));
