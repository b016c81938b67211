// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`NATS`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A cluster of NATS message servers.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every JetStream stream.
pub type NATS = App<NATSSpec>;

block! {
    /// The spec of [`NATS`].
    pub struct NATSSpec {
        /// Server settings that have no field of their own. Nothing checks them before they are
        /// used.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub config: Field<Config> = ("config", with_config),
        /// Puts the servers behind a load balancer that outside clients can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// JetStream, which keeps messages on disk.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub jetstream: Field<JetStream> = ("jetstream", with_jetstream),
        /// How many servers run.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each server. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server.
        ///
        /// Default: `"t1.nano"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// The storage class that provides JetStream's volumes. Empty leaves the choice to the
        /// platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Encryption of connections.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub tls: Field<Tls> = ("tls", with_tls),
        /// Accounts by name. Their passwords are in the credentials Secret.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
    }
    spec_of EMBEDDED;
}

block! {
    /// Server settings that have no field of their own. Nothing checks them before they are used.
    pub struct Config {
        /// Settings laid over the generated configuration. Before 1.6.4, `accounts` here clashes
        /// with `users`.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub merge: Field<Sensitive<Object>> = ("merge", with_merge),
        /// Settings of the account resolver, for logins by JWT.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resolver: Field<Sensitive<Object>> = ("resolver", with_resolver),
    }
}

block! {
    /// JetStream, which keeps messages on disk.
    pub struct JetStream {
        /// Runs JetStream, with a volume for each server.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next. Turning it off may destroy every stream
        /// and its messages.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// How large each of those volumes is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy streams and
        /// their messages.
        pub size: Field<Quantity> = ("size", with_size),
    }
}

block! {
    /// Encryption of connections.
    pub struct Tls {
        /// Makes the servers use TLS. Unset, it follows `external`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
    }
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// The account's password, generated if unset. Avoid `"` and backslashes, which are not
        /// escaped on the way to the server.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub password: Field<Sensitive<String>> = ("password", with_password),
    }
}

impl Spec for NATSSpec {
    const KIND: &'static str = "NATS";
    const PLURAL: &'static str = "natses";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["NATS", "natses", "nats-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/nats.json")),
        (Release::V1_7, include_str!("schemas/1.6/nats.json")),
        (Release::Next, include_str!("schemas/1.6/nats.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every JetStream stream")),
        ("config.merge", Mark::Sensitive),
        ("config.resolver", Mark::Sensitive),
        ("jetstream.enabled", Mark::Risks(When::Disabled, "every stream and its messages")),
        ("jetstream.size", Mark::Risks(When::Shrunk, "streams and their messages")),
        ("users.*.password", Mark::Sensitive),
    ],
)
.with_facts(include_str!("facts/nats.json"))
.with_docs(include_str!("docs/nats.json"));
