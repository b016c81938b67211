// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`RabbitMQ`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A cluster of RabbitMQ message brokers.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every queue and message.
pub type RabbitMQ = App<RabbitMQSpec>;

block! {
    /// The spec of [`RabbitMQ`].
    pub struct RabbitMQSpec {
        /// Puts the brokers, with their management port, behind a load balancer that outside
        /// clients can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// How many brokers run. Choose an odd number.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each broker. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each broker.
        ///
        /// Default: `"t1.nano"` on 1.6.2 and 1.6.3; `"s1.nano"` on 1.6.4 to 1.6.6, 1.7 and next.
        /// Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each broker's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy messages on the
        /// brokers' volumes.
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
        /// Accounts by name, each with a credentials Secret of its own.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
        /// The version series that the brokers run.
        ///
        /// Default: `"v4.2"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. Lowering it may destroy queues and messages that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
        /// Virtual hosts by name; `/` does not work as a key. Renaming a key drops the old host and
        /// makes an empty one.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. Removing or renaming an entry destroys the
        /// virtual host, with its queues and messages.
        pub vhosts: Field<Map<VirtualHost>> = ("vhosts", with_vhosts),
    }
    spec_of EMBEDDED;
}

block! {
    /// Which users may use the virtual host.
    pub struct Roles {
        /// Users who may configure it, publish and consume. Each should be a key of `users`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub admin: Field<Vec<String>> = ("admin", with_admin, [String]),
        /// Users who may only consume. Do not list them under `admin` too.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub readonly: Field<Vec<String>> = ("readonly", with_readonly, [String]),
    }
}

block! {
    /// Encryption of connections. It is not implied by `external`.
    pub struct Tls {
        /// Shuts the plain ports. It is refused beside `users` or `vhosts`, which have to be
        /// emptied in an update of their own first.
        ///
        /// No default. Served by 1.7 and next.
        pub disable_non_tls_listeners: Field<bool> =
            ("disableNonTLSListeners", with_disable_non_tls_listeners),
        /// Opens encrypted ports, 5671 and 15671, beside the plain ones.
        ///
        /// No default. Served by 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
    }
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// The account's password, generated if unset. On 1.6 it is pasted into YAML unquoted:
        /// avoid ` #`, `: `, leading punctuation and bare numbers.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub password: Field<Sensitive<String>> = ("password", with_password),
    }
}

open_enum! {
    /// The version series that the brokers run.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v4.2"`.
        const V4_2 = "v4.2";
        /// `"v4.1"`.
        const V4_1 = "v4.1";
        /// `"v4.0"`.
        const V4_0 = "v4.0";
        /// `"v3.13"`.
        const V3_13 = "v3.13";
    }
}

block! {
    /// One of `spec.vhosts.*`.
    pub struct VirtualHost {
        /// Which users may use the virtual host.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub roles: Field<Roles> = ("roles", with_roles),
    }
}

impl Spec for RabbitMQSpec {
    const KIND: &'static str = "RabbitMQ";
    const PLURAL: &'static str = "rabbitmqs";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["RabbitMQ", "rabbitmqs", "rabbitmq-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/rabbitmq.json")),
        (Release::V1_7, include_str!("schemas/1.7/rabbitmq.json")),
        (Release::Next, include_str!("schemas/1.7/rabbitmq.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every queue and message")),
        ("size", Mark::Risks(When::Shrunk, "messages on the brokers' volumes")),
        ("users.*.password", Mark::Sensitive),
        ("version", Mark::Risks(When::Shrunk, "queues and messages that the older version cannot read")),
        ("vhosts", Mark::Destroys(When::Removed, "the virtual host, with its queues and messages")),
    ],
)
.with_patches(
    &[
        (crate::PlatformVersion::exact(Release::V1_6, 4), include_str!("schemas/patched/1.6.4/rabbitmq.json")),
    ],
)
.with_facts(include_str!("facts/rabbitmq.json"))
.with_docs(include_str!("docs/rabbitmq.json"));
