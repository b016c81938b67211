// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`FoundationDB`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A FoundationDB cluster, an ordered key-value store with transactions.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every key.
pub type FoundationDB = App<FoundationDBSpec>;

block! {
    /// The spec of [`FoundationDB`].
    pub struct FoundationDBSpec {
        /// Lets the operator swap out failed processes unasked.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub automatic_replacements: Field<bool> =
            ("automaticReplacements", with_automatic_replacements),
        /// Continuous backup to your own S3 storage. Backup Plans supersede it.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub backup: Field<Backup> = ("backup", with_backup),
        /// How the cluster is laid out and how it stores data.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub cluster: Field<Cluster> = ("cluster", with_cluster),
        /// More settings for the server processes, each written `name=value`.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub custom_parameters: Field<Vec<String>> =
            ("customParameters", with_custom_parameters, [String]),
        /// Whether pods use one image for everything (`unified`) or separate ones for server and
        /// sidecar (`split`).
        ///
        /// Default: `"split"`. Served by 1.6, 1.7 and next.
        pub image_type: Field<ImageType> = ("imageType", with_image_type),
        /// Reporting of the cluster's health to the platform.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub monitoring: Field<Monitoring> = ("monitoring", with_monitoring),
        /// CPU and memory of each process. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each process.
        ///
        /// Default: `"c1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// The identity that the processes run under.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub security_context: Field<SecurityContext> = ("securityContext", with_security_context),
        /// The processes' volumes.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub storage: Field<Storage> = ("storage", with_storage),
        /// The version line to run. A `cluster.version` left over from 1.6 must be on the same
        /// line, or be removed.
        ///
        /// Default: `"v7.3"`. Served by 1.7 and next. Left unset, it keeps the value that it has.
        /// Lowering it may destroy data that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// Continuous backup to your own S3 storage. Backup Plans supersede it.
    pub struct Backup {
        /// Turns the backup on. Nothing checks that `s3` is filled in.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// How long backups are meant to be retained. On 1.6 it is stored and never used.
        ///
        /// Default: `"7d"`. Served by 1.6, 1.7 and next.
        pub retention_policy: Field<String> = ("retentionPolicy", with_retention_policy),
        /// Where the backup goes.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub s3: Field<BackupS3> = ("s3", with_s3),
    }
}

block! {
    /// Where the backup goes.
    pub struct BackupS3 {
        /// The bucket to write to.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub bucket: Field<String> = ("bucket", with_bucket),
        /// The key pair that may write to the bucket.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub credentials: Field<S3Credentials> = ("credentials", with_credentials),
        /// The address of the S3 service.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub endpoint: Field<String> = ("endpoint", with_endpoint),
        /// The bucket's region. On 1.6 it is stored and never used.
        ///
        /// Default: `"us-east-1"`. Served by 1.6, 1.7 and next.
        pub region: Field<String> = ("region", with_region),
    }
}

block! {
    /// How the cluster is laid out and how it stores data.
    pub struct Cluster {
        /// What counts as failing together, so that copies stay apart.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub fault_domain: Field<FaultDomain> = ("faultDomain", with_fault_domain),
        /// How many processes of each class run.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub process_counts: Field<ProcessCounts> = ("processCounts", with_process_counts),
        /// How many copies are stored: `single`, `double`, `triple` or another of FoundationDB's
        /// modes. A misspelling is not caught.
        ///
        /// Default: `"double"`. Served by 1.6, 1.7 and next.
        pub redundancy_mode: Field<String> = ("redundancyMode", with_redundancy_mode),
        /// The on-disk format, by FoundationDB's name for it.
        ///
        /// Default: `"ssd-2"`. Served by 1.6, 1.7 and next.
        pub storage_engine: Field<String> = ("storageEngine", with_storage_engine),
        /// The full version number to run. From 1.7 the top-level `version` decides.
        ///
        /// Default: `"7.3.63"`. Served by 1.6. Lowering it may destroy data that the older version
        /// cannot read.
        pub version: Field<String> = ("version", with_version),
    }
}

block! {
    /// What counts as failing together, so that copies stay apart.
    pub struct FaultDomain {
        /// The node label that tells one such domain from another.
        ///
        /// Default: `"kubernetes.io/hostname"`. Served by 1.6, 1.7 and next.
        pub key: Field<String> = ("key", with_key),
        /// Where a process finds out which domain it is in.
        ///
        /// Default: `"spec.nodeName"`. Served by 1.6, 1.7 and next.
        pub value_from: Field<String> = ("valueFrom", with_value_from),
    }
}

open_enum! {
    /// Whether pods use one image for everything (`unified`) or separate ones for server and
    /// sidecar (`split`).
    ///
    /// A value with no constant is made with `from`.
    pub struct ImageType {
        /// `"unified"`.
        const UNIFIED = "unified";
        /// `"split"`.
        const SPLIT = "split";
    }
}

block! {
    /// Reporting of the cluster's health to the platform.
    pub struct Monitoring {
        /// Turns that reporting on.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
    }
}

block! {
    /// How many processes of each class run.
    pub struct ProcessCounts {
        /// Processes set aside for the role of cluster controller.
        ///
        /// Default: `1`. Served by 1.6, 1.7 and next.
        pub cluster_controller: Field<i64> = ("cluster_controller", with_cluster_controller),
        /// Processes that hold no data. With -1 none is started for this class, and the others take
        /// on its work.
        ///
        /// Default: `-1`. Served by 1.6, 1.7 and next.
        pub stateless: Field<i64> = ("stateless", with_stateless),
        /// Processes that hold the data.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub storage: Field<i64> = ("storage", with_storage),
    }
}

block! {
    /// The key pair that may write to the bucket.
    pub struct S3Credentials {
        /// The id of the key pair.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub access_key_id: Field<Sensitive<String>> = ("accessKeyId", with_access_key_id),
        /// The secret half of the key pair.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub secret_access_key: Field<Sensitive<String>> =
            ("secretAccessKey", with_secret_access_key),
    }
}

block! {
    /// The identity that the processes run under.
    pub struct SecurityContext {
        /// The numeric group.
        ///
        /// Default: `4059`. Served by 1.6, 1.7 and next.
        pub run_as_group: Field<i64> = ("runAsGroup", with_run_as_group),
        /// The numeric user.
        ///
        /// Default: `4059`. Served by 1.6, 1.7 and next.
        pub run_as_user: Field<i64> = ("runAsUser", with_run_as_user),
    }
}

block! {
    /// The processes' volumes.
    pub struct Storage {
        /// How large each volume is.
        ///
        /// Default: `"16Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy data on the
        /// volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

open_enum! {
    /// The version line to run. A `cluster.version` left over from 1.6 must be on the same line, or
    /// be removed.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v7.4"`.
        const V7_4 = "v7.4";
        /// `"v7.3"`.
        const V7_3 = "v7.3";
    }
}

impl Spec for FoundationDBSpec {
    const KIND: &'static str = "FoundationDB";
    const PLURAL: &'static str = "foundationdbs";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["FoundationDB", "foundationdbs", "foundationdb-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/foundationdb.json")),
        (Release::V1_7, include_str!("schemas/1.7/foundationdb.json")),
        (Release::Next, include_str!("schemas/1.7/foundationdb.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every key")),
        ("backup.s3.credentials.accessKeyId", Mark::Sensitive),
        ("backup.s3.credentials.secretAccessKey", Mark::Sensitive),
        ("cluster.version", Mark::Risks(When::Shrunk, "data that the older version cannot read")),
        ("storage.size", Mark::Risks(When::Shrunk, "data on the volumes")),
        ("version", Mark::Risks(When::Shrunk, "data that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/foundationdb.json"))
.with_docs(include_str!("docs/foundationdb.json"));
