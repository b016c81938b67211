// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Redis`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A replicated Redis, with Sentinel for failover.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every key.
pub type Redis = App<RedisSpec>;

block! {
    /// The spec of [`Redis`].
    pub struct RedisSpec {
        /// Makes clients log in with a generated password. Null turns that off, although a read
        /// shows it on.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub auth_enabled: Field<bool> = ("authEnabled", with_auth_enabled),
        /// Puts the master behind a load balancer that outside clients can reach. From 1.7 it needs
        /// TLS, and can only be turned on at creation.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// How many seconds a replica may be behind and still count as keeping up. It cannot be 0
        /// beside `minReplicasToWrite`.
        ///
        /// No default. Served by 1.7 and next.
        pub min_replicas_max_lag: Field<i64> = ("minReplicasMaxLag", with_min_replicas_max_lag),
        /// The master refuses writes while fewer replicas than this keep up with it. It must be
        /// below `replicas`.
        ///
        /// No default. Served by 1.7 and next.
        pub min_replicas_to_write: Field<i64> = ("minReplicasToWrite", with_min_replicas_to_write),
        /// How many servers run, the master included.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each server, and of the Sentinels unless they have their own. What is
        /// left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server.
        ///
        /// Default: `"t1.nano"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// The size of the Sentinels, where it should differ from the servers'.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub sentinel: Field<Sentinel> = ("sentinel", with_sentinel),
        /// How large each server's volume is. The number 0, or null, means no volume and nothing
        /// saved.
        ///
        /// Default: `"1Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the keys saved on
        /// the volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Encryption of connections. It is not implied by `external`.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub tls: Field<Tls> = ("tls", with_tls),
        /// The major version that the servers run.
        ///
        /// Default: `"v8"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. Lowering it may destroy saved data that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// The size of the Sentinels, where it should differ from the servers'.
    pub struct Sentinel {
        /// CPU and memory of each Sentinel.
        ///
        /// No default. Served by 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each Sentinel. Unset, it is the servers'.
        ///
        /// No default. Served by 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// Encryption of connections. It is not implied by `external`.
    pub struct Tls {
        /// Whether clients must show a certificate. The platform issues none for them.
        ///
        /// No default. Served by 1.7 and next.
        pub auth_clients: Field<TlsAuthClients> = ("authClients", with_auth_clients),
        /// Makes the servers and Sentinels speak TLS and nothing else. Choose at creation: a later
        /// change is refused or fails the Helm release.
        ///
        /// No default. Served by 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
    }
}

open_enum! {
    /// Whether clients must show a certificate. The platform issues none for them.
    ///
    /// A value with no constant is made with `from`.
    pub struct TlsAuthClients {
        /// `"no"`.
        const NO = "no";
        /// `"optional"`.
        const OPTIONAL = "optional";
        /// `"yes"`.
        const YES = "yes";
    }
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

impl Spec for RedisSpec {
    const KIND: &'static str = "Redis";
    const PLURAL: &'static str = "redises";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Redis", "redises", "redis-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/redis.json")),
        (Release::V1_7, include_str!("schemas/1.7/redis.json")),
        (Release::Next, include_str!("schemas/1.7/redis.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every key")),
        ("size", Mark::Risks(When::Shrunk, "the keys saved on the volumes")),
        ("version", Mark::Risks(When::Shrunk, "saved data that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/redis.json"))
.with_docs(include_str!("docs/redis.json"));
