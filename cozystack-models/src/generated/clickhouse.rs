// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`ClickHouse`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A ClickHouse cluster for analytical queries.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every table.
pub type ClickHouse = App<ClickHouseSpec>;

block! {
    /// The spec of [`ClickHouse`].
    pub struct ClickHouseSpec {
        /// Backups to S3 storage. The platform's bucket with a backup Plan needs none of the S3
        /// settings.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub backup: Field<Backup> = ("backup", with_backup),
        /// Keeper, through which replicas coordinate.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub clickhouse_keeper: Field<Keeper> = ("clickhouseKeeper", with_clickhouse_keeper),
        /// How large each server's log volume is.
        ///
        /// Default: `"2Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the servers'
        /// logs.
        pub log_storage_size: Field<Quantity> = ("logStorageSize", with_log_storage_size),
        /// How many days the query logs are retained.
        ///
        /// Default: `15`. Served by 1.6, 1.7 and next.
        pub log_ttl: Field<i64> = ("logTTL", with_log_ttl),
        /// How many servers hold each shard.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each server, and of the Keeper pods too. What is left out comes from
        /// the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How many parts the data is split into.
        ///
        /// Default: `1`. Served by 1.6, 1.7 and next. Lowering it may destroy the data on the
        /// shards that go.
        pub shards: Field<i64> = ("shards", with_shards),
        /// How large each server's data volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy data on the
        /// servers' volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class meant for the volumes. On 1.6 it is stored and never used.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Accounts by name. The platform overwrites one called `backup` with its own.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
        /// The version that the servers and Keeper run.
        ///
        /// Default: `"v24.9"`. Served by 1.6.3 to 1.6.6, 1.7 and next. Left unset, it keeps the
        /// value that it has. Lowering it may destroy data that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// Backups to S3 storage. The platform's bucket with a backup Plan needs none of the S3
    /// settings.
    pub struct Backup {
        /// The `restic forget` flags that say which scheduled backups are retained.
        ///
        /// Default: `"--keep-last=3 --keep-daily=3 --keep-within-weekly=1m"`. Served by 1.6, 1.7
        /// and next.
        pub cleanup_strategy: Field<String> = ("cleanupStrategy", with_cleanup_strategy),
        /// Turns backups on. Give real S3 settings or use the platform's bucket, since the
        /// placeholders are taken at face value.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The address of your S3 service.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub endpoint: Field<String> = ("endpoint", with_endpoint),
        /// A private authority to trust for the S3 service. The job that `schedule` runs does not
        /// use it.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub endpoint_ca: Field<EndpointCa> = ("endpointCA", with_endpoint_ca),
        /// The password that encrypts scheduled backups. They cannot be restored without it.
        ///
        /// Default: `"<password>"`. Served by 1.6, 1.7 and next.
        pub restic_password: Field<Sensitive<String>> = ("resticPassword", with_restic_password),
        /// The id of the S3 key pair.
        ///
        /// Default: `"<your-access-key>"`. Served by 1.6, 1.7 and next.
        pub s3_access_key: Field<Sensitive<String>> = ("s3AccessKey", with_s3_access_key),
        /// The bucket to write to.
        ///
        /// Default: `"s3.example.org/clickhouse-backups"`. Served by 1.6, 1.7 and next.
        pub s3_bucket: Field<String> = ("s3Bucket", with_s3_bucket),
        /// Takes the S3 settings from a Secret. The job that `schedule` runs still needs them in
        /// the spec.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub s3_credentials_secret: Field<S3CredentialsSecret> =
            ("s3CredentialsSecret", with_s3_credentials_secret),
        /// The folder to use inside your bucket. It is refused together with the platform's bucket.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub s3_path_override: Field<String> = ("s3PathOverride", with_s3_path_override),
        /// The region that the bucket is in.
        ///
        /// Default: `"us-east-1"`. Served by 1.6, 1.7 and next.
        pub s3_region: Field<String> = ("s3Region", with_s3_region),
        /// The secret half of the S3 key pair.
        ///
        /// Default: `"<your-secret-key>"`. Served by 1.6, 1.7 and next.
        pub s3_secret_key: Field<Sensitive<String>> = ("s3SecretKey", with_s3_secret_key),
        /// When to dump the data with restic, as a cron line. Leave it empty when a backup Plan
        /// does the scheduling.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub schedule: Field<String> = ("schedule", with_schedule),
        /// Uses the platform's bucket in place of your own.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub use_system_bucket: Field<bool> = ("useSystemBucket", with_use_system_bucket),
    }
}

block! {
    /// A private authority to trust for the S3 service. The job that `schedule` runs does not use
    /// it.
    pub struct EndpointCa {
        /// Which entry of the Secret has the certificate.
        ///
        /// Default: `"ca.crt"`. Served by 1.7 and next.
        pub key: Field<String> = ("key", with_key),
        /// The Secret, beside the application, that has the certificate.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// Keeper, through which replicas coordinate.
    pub struct Keeper {
        /// Runs Keeper. Replicated tables depend on it.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// How many Keeper pods run. Choose an odd number.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// A named size for each Keeper pod. The top-level `resources` overrides it.
        ///
        /// Default: `"t1.micro"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each Keeper pod's volume is.
        ///
        /// Default: `"1Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy Keeper's record
        /// of replication.
        pub size: Field<Quantity> = ("size", with_size),
    }
}

block! {
    /// Takes the S3 settings from a Secret. The job that `schedule` runs still needs them in the
    /// spec.
    pub struct S3CredentialsSecret {
        /// Which entry has the key pair's id.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub access_key_id_key: Field<String> = ("accessKeyIDKey", with_access_key_id_key),
        /// Which entry names the bucket.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub bucket_key: Field<String> = ("bucketKey", with_bucket_key),
        /// Which entry has the service's address.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub endpoint_key: Field<String> = ("endpointKey", with_endpoint_key),
        /// The Secret, beside the application. Tenants cannot create one themselves.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// Which entry names the region.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub region_key: Field<String> = ("regionKey", with_region_key),
        /// Which entry has the key pair's secret half.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub secret_access_key_key: Field<String> =
            ("secretAccessKeyKey", with_secret_access_key_key),
    }
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// The account's password. If unset, one is generated and put in the credentials Secret.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub password: Field<Sensitive<String>> = ("password", with_password),
        /// Lets the account query and change nothing.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub readonly: Field<bool> = ("readonly", with_readonly),
    }
}

open_enum! {
    /// The version that the servers and Keeper run.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v25.8"`.
        const V25_8 = "v25.8";
        /// `"v25.3"`.
        const V25_3 = "v25.3";
        /// `"v24.9"`.
        const V24_9 = "v24.9";
    }
}

impl Spec for ClickHouseSpec {
    const KIND: &'static str = "ClickHouse";
    const PLURAL: &'static str = "clickhouses";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["ClickHouse", "clickhouses", "clickhouse-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/clickhouse.json")),
        (Release::V1_7, include_str!("schemas/1.7/clickhouse.json")),
        (Release::Next, include_str!("schemas/1.7/clickhouse.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every table")),
        ("backup.resticPassword", Mark::Sensitive),
        ("backup.s3AccessKey", Mark::Sensitive),
        ("backup.s3SecretKey", Mark::Sensitive),
        ("clickhouseKeeper.size", Mark::Risks(When::Shrunk, "Keeper's record of replication")),
        ("logStorageSize", Mark::Risks(When::Shrunk, "the servers' logs")),
        ("shards", Mark::Risks(When::Shrunk, "the data on the shards that go")),
        ("size", Mark::Risks(When::Shrunk, "data on the servers' volumes")),
        ("users.*.password", Mark::Sensitive),
        ("version", Mark::Risks(When::Shrunk, "data that the older version cannot read")),
    ],
)
.with_patches(
    &[
        (crate::PlatformVersion::exact(Release::V1_6, 3), include_str!("schemas/patched/1.6.3/clickhouse.json")),
    ],
)
.with_facts(include_str!("facts/clickhouse.json"))
.with_docs(include_str!("docs/clickhouse.json"));
