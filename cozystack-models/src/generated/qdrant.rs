// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Qdrant`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A Qdrant vector database. Its API key is generated and put in a Secret.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every collection.
pub type Qdrant = App<QdrantSpec>;

block! {
    /// The spec of [`Qdrant`].
    pub struct QdrantSpec {
        /// Puts the nodes behind a load balancer that outside clients can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// How many nodes run.
        ///
        /// Default: `1`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each node. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each node.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each node's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy collections on
        /// the nodes' volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Encryption of connections.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub tls: Field<Tls> = ("tls", with_tls),
    }
    spec_of EMBEDDED;
}

block! {
    /// Encryption of connections.
    pub struct Tls {
        /// Makes the nodes use TLS. Unset, it follows `external`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
    }
}

impl Spec for QdrantSpec {
    const KIND: &'static str = "Qdrant";
    const PLURAL: &'static str = "qdrants";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Qdrant", "qdrants", "qdrant-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/qdrant.json")),
        (Release::V1_7, include_str!("schemas/1.6/qdrant.json")),
        (Release::Next, include_str!("schemas/1.6/qdrant.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every collection")),
        ("size", Mark::Risks(When::Shrunk, "collections on the nodes' volumes")),
    ],
)
.with_facts(include_str!("facts/qdrant.json"))
.with_docs(include_str!("docs/qdrant.json"));
