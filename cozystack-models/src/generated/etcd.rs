// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Etcd`], and the types of its fields.

use super::Resources;
use crate::wire::prelude::*;

/// The store behind a tenant's Kubernetes clusters, always named `etcd`. Clusters find it only if
/// the Tenant's `etcd` switch made it.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with the state of every
/// Kubernetes cluster that uses it.
pub type Etcd = App<EtcdSpec>;

block! {
    /// The spec of [`Etcd`].
    pub struct EtcdSpec {
        /// A pod affinity, in place of the rule that spreads members over nodes. Members that
        /// already exist keep theirs.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub affinity: Field<Object> = ("affinity", with_affinity),
        /// How many members run. Choose an odd number.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each member. There is no preset, so null lifts the limits altogether.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// How large each member's volume is. Write a string in `Ki`, `Mi` or `Gi`: a number fails,
        /// and any other unit sets the database's quota to 0.
        ///
        /// Default: `"4Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the state of
        /// every Kubernetes cluster that uses it.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// The full version number to run, with no leading `v`.
        ///
        /// Default: `"3.6.11"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. Lowering it may destroy data that the older version cannot read.
        pub version: Field<String> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

impl Spec for EtcdSpec {
    const KIND: &'static str = "Etcd";
    const PLURAL: &'static str = "etcds";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Etcd", "etcds", ""],
    &[
        (Release::V1_6, include_str!("schemas/1.6/etcd.json")),
        (Release::V1_7, include_str!("schemas/1.7/etcd.json")),
        (Release::Next, include_str!("schemas/1.7/etcd.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with the state of every Kubernetes cluster that uses it")),
        ("size", Mark::Risks(When::Shrunk, "the state of every Kubernetes cluster that uses it")),
        ("storageClass", Mark::Immutable),
        ("version", Mark::Risks(When::Shrunk, "data that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/etcd.json"))
.with_docs(include_str!("docs/etcd.json"));
