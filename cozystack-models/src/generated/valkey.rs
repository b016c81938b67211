// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Valkey`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A replicated Valkey, which speaks Redis's protocol, with Sentinel for failover.
///
/// Served by 1.7 and next. Deleting it destroys its volumes, with every key.
pub type Valkey = App<ValkeySpec>;

block! {
    /// The spec of [`Valkey`].
    pub struct ValkeySpec {
        /// Makes clients log in with a generated password. Never send null: it removes the default,
        /// although a read shows it on.
        ///
        /// Default: `true`. Served by 1.7 and next.
        pub auth_enabled: Field<bool> = ("authEnabled", with_auth_enabled),
        /// Puts the master behind a load balancer that outside clients can reach. That traffic is
        /// not encrypted.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// How many servers run, the master included.
        ///
        /// Default: `2`. Served by 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each server. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server.
        ///
        /// Default: `"t1.nano"`. Served by 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each server's volume is.
        ///
        /// Default: `"1Gi"`. Served by 1.7 and next. Lowering it may destroy the keys saved on the
        /// volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.7 and next. It cannot be changed after creation. Left unset,
        /// it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// The major version that the servers run.
        ///
        /// Default: `"v8"`. Served by 1.7 and next. Left unset, it keeps the value that it has.
        /// Lowering it may destroy saved data that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

open_enum! {
    /// The major version that the servers run.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v8"`.
        const V8 = "v8";
        /// `"v7"`.
        const V7 = "v7";
    }
}

impl Spec for ValkeySpec {
    const KIND: &'static str = "Valkey";
    const PLURAL: &'static str = "valkeys";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Valkey", "valkeys", "valkey-"],
    &[
        (Release::V1_7, include_str!("schemas/1.7/valkey.json")),
        (Release::Next, include_str!("schemas/1.7/valkey.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every key")),
        ("size", Mark::Risks(When::Shrunk, "the keys saved on the volumes")),
        ("version", Mark::Risks(When::Shrunk, "saved data that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/valkey.json"))
.with_docs(include_str!("docs/valkey.json"));
