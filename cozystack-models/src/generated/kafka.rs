// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Kafka`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// An Apache Kafka cluster and its topics. Its listeners ask for no login.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every topic's messages (1.7
/// leaves the volumes behind).
pub type Kafka = App<KafkaSpec>;

block! {
    /// The spec of [`Kafka`].
    pub struct KafkaSpec {
        /// Gives the cluster and each broker a load balancer that outside clients can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// The brokers.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub kafka: Field<Brokers> = ("kafka", with_kafka),
        /// Encryption for outside clients.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub tls: Field<Tls> = ("tls", with_tls),
        /// The topics to keep. Renaming one drops it and makes an empty one.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next. Removing or renaming an entry destroys the
        /// topic and its messages.
        pub topics: Field<Vec<Topic>> = ("topics", with_topics, [Topic]),
        /// The version that the brokers run. Lowering it leaves the cluster stuck.
        ///
        /// Default: `"v3.9"`. Served by 1.7 and next. Left unset, it keeps the value that it has.
        /// Lowering it may destroy access to every topic's messages.
        pub version: Field<Version> = ("version", with_version),
        /// The ZooKeeper ensemble that holds the cluster's metadata.
        ///
        /// Default: `{}`. Served by 1.6.
        pub zookeeper: Field<ZooKeeper> = ("zookeeper", with_zookeeper),
    }
    spec_of EMBEDDED;
}

block! {
    /// The brokers.
    pub struct Brokers {
        /// How large each controller's metadata volume is.
        ///
        /// Default: `"5Gi"`. Served by 1.7 and next. Lowering it may destroy the cluster's
        /// metadata.
        pub controller_storage_size: Field<Quantity> =
            ("controllerStorageSize", with_controller_storage_size),
        /// How many brokers run.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each broker. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each broker.
        ///
        /// Default: `"c1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each broker's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy messages on the
        /// brokers' volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes, ZooKeeper's included. Empty leaves the
        /// choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

block! {
    /// Encryption for outside clients.
    pub struct Tls {
        /// Encrypts the external listener, so it matters only with `external`. Unset, it follows
        /// `external`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
    }
}

block! {
    /// One of `spec.topics[]`.
    pub struct Topic {
        /// Kafka's topic settings, such as `retention.ms`. Before 1.6.4 it must be present, even if
        /// empty.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub config: Field<Object> = ("config", with_config),
        /// What clients call the topic. Two names that differ only in `_` and `-` collide.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// How many partitions it has. At 0 the brokers decide.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub partitions: Field<i64> = ("partitions", with_partitions),
        /// How many brokers hold each partition. At 0 the brokers decide.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
    }
}

open_enum! {
    /// The version that the brokers run. Lowering it leaves the cluster stuck.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v3.9"`.
        const V3_9 = "v3.9";
        /// `"v3.8"`.
        const V3_8 = "v3.8";
    }
}

block! {
    /// The ZooKeeper ensemble that holds the cluster's metadata.
    pub struct ZooKeeper {
        /// How many members run. Choose an odd number.
        ///
        /// Default: `3`. Served by 1.6.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each member. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each member.
        ///
        /// Default: `"c1.small"`. Served by 1.6.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each member's volume is.
        ///
        /// Default: `"5Gi"`. Served by 1.6. Lowering it may destroy the cluster's metadata.
        pub size: Field<Quantity> = ("size", with_size),
        /// Stored and never used: ZooKeeper gets the brokers' class.
        ///
        /// Default: `""`. Served by 1.6. It cannot be changed after creation. Left unset, it keeps
        /// the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

impl Spec for KafkaSpec {
    const KIND: &'static str = "Kafka";
    const PLURAL: &'static str = "kafkas";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Kafka", "kafkas", "kafka-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/kafka.json")),
        (Release::V1_7, include_str!("schemas/1.7/kafka.json")),
        (Release::Next, include_str!("schemas/1.7/kafka.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every topic's messages (1.7 leaves the volumes behind)")),
        ("kafka.controllerStorageSize", Mark::Risks(When::Shrunk, "the cluster's metadata")),
        ("kafka.size", Mark::Risks(When::Shrunk, "messages on the brokers' volumes")),
        ("topics", Mark::Destroys(When::Removed, "the topic and its messages")),
        ("version", Mark::Risks(When::Shrunk, "access to every topic's messages")),
        ("zookeeper.size", Mark::Risks(When::Shrunk, "the cluster's metadata")),
    ],
)
.with_patches(
    &[
        (crate::PlatformVersion::exact(Release::V1_6, 4), include_str!("schemas/patched/1.6.4/kafka.json")),
    ],
)
.with_facts(include_str!("facts/kafka.json"))
.with_docs(include_str!("docs/kafka.json"));
