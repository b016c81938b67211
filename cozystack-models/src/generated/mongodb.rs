// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`MongoDB`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A MongoDB replica set, or a sharded cluster.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every database.
pub type MongoDB = App<MongoDBSpec>;

block! {
    /// The spec of [`MongoDB`].
    pub struct MongoDBSpec {
        /// Backups to S3 storage. A restore reads from the same place.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub backup: Field<Backup> = ("backup", with_backup),
        /// Fills the cluster from an earlier backup.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub bootstrap: Field<Bootstrap> = ("bootstrap", with_bootstrap),
        /// Access rights by database. An entry only grants roles: it neither creates nor drops any
        /// data.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub databases: Field<Map<Database>> = ("databases", with_databases),
        /// Lets outside clients in through load balancers: one for each member, or a single one
        /// when sharded.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// How many members the replica set has; fewer than three turns on the operator's unsafe
        /// mode. It is ignored with `sharding`.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each member. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each member.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// Runs the sharded cluster that `shardingConfig` describes, in place of one replica set.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next. A change may destroy every database.
        pub sharding: Field<bool> = ("sharding", with_sharding),
        /// The parts of a sharded cluster. It is ignored without `sharding`.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub sharding_config: Field<ShardingConfig> = ("shardingConfig", with_sharding_config),
        /// How large each member's volume is. It is ignored with `sharding`.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy data on the
        /// members' volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Accounts by name. Each needs a role in at least one of `databases`.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
        /// The major version that the servers run.
        ///
        /// Default: `"v8"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. Lowering it may destroy data that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// Backups to S3 storage. A restore reads from the same place.
    pub struct Backup {
        /// The `s3://` bucket and folder to write to.
        ///
        /// Default: `"s3://bucket/path/to/folder/"`. Served by 1.6, 1.7 and next.
        pub destination_path: Field<String> = ("destinationPath", with_destination_path),
        /// Turns backups on. It needs both halves of a key pair, or the platform's bucket.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The address of the S3 service, with its scheme.
        ///
        /// Default: `"http://minio-gateway-service:9000"`. Served by 1.6, 1.7 and next.
        pub endpoint_url: Field<String> = ("endpointURL", with_endpoint_url),
        /// Accepts any certificate from the S3 service.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub insecure_skip_tls_verify: Field<bool> =
            ("insecureSkipTLSVerify", with_insecure_skip_tls_verify),
        /// Write `<n>d`, which keeps the last n backups, whatever their age. Any other unit reads
        /// as 0.
        ///
        /// Default: `"30d"`. Served by 1.6, 1.7 and next.
        pub retention_policy: Field<String> = ("retentionPolicy", with_retention_policy),
        /// The id of the S3 key pair.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub s3_access_key: Field<Sensitive<String>> = ("s3AccessKey", with_s3_access_key),
        /// The secret half of the S3 key pair.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub s3_secret_key: Field<Sensitive<String>> = ("s3SecretKey", with_s3_secret_key),
        /// When to take a backup, as a cron line.
        ///
        /// Default: `"0 2 * * *"`. Served by 1.6, 1.7 and next.
        pub schedule: Field<String> = ("schedule", with_schedule),
        /// Uses the platform's bucket, and ignores the S3 settings, schedule and retention here. It
        /// needs `enabled`.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub use_system_bucket: Field<bool> = ("useSystemBucket", with_use_system_bucket),
    }
}

block! {
    /// Fills the cluster from an earlier backup.
    pub struct Bootstrap {
        /// Which backup to restore. A restore cannot go without it.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub backup_name: Field<String> = ("backupName", with_backup_name),
        /// Restores the backup. From 1.6.5 that also happens to a running cluster, so turn it off
        /// afterwards.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The moment to restore to. Empty takes the newest state.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub recovery_time: Field<String> = ("recoveryTime", with_recovery_time),
    }
}

block! {
    /// One of `spec.databases.*`.
    pub struct Database {
        /// Which users may use the database. It must be present, even if empty, once there is a
        /// user.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub roles: Field<Roles> = ("roles", with_roles),
    }
}

block! {
    /// Which users may use the database. It must be present, even if empty, once there is a user.
    pub struct Roles {
        /// Users who may read and change everything in it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub admin: Field<Vec<String>> = ("admin", with_admin, [String]),
        /// Users who may only read it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub readonly: Field<Vec<String>> = ("readonly", with_readonly, [String]),
    }
}

block! {
    /// One of `spec.shardingConfig.shards[]`.
    pub struct Shard {
        /// What the shard's replica set is called.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// How many members it has.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// How large each member's volume is.
        ///
        /// No default. Served by 1.6, 1.7 and next. Lowering it may destroy the data on that shard.
        pub size: Field<Quantity> = ("size", with_size),
    }
}

block! {
    /// The parts of a sharded cluster. It is ignored without `sharding`.
    pub struct ShardingConfig {
        /// How large each config server's volume is.
        ///
        /// Default: `"3Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the record of
        /// which shard holds what.
        pub config_server_size: Field<Quantity> = ("configServerSize", with_config_server_size),
        /// How many servers keep the record of which shard holds what.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub config_servers: Field<i64> = ("configServers", with_config_servers),
        /// How many query routers run.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub mongos: Field<i64> = ("mongos", with_mongos),
        /// The shards, each a replica set. An empty list is accepted, and leaves nowhere to store
        /// data.
        ///
        /// Default: `[{"name":"rs0","replicas":3,"size":"10Gi"}]`. Served by 1.6, 1.7 and next.
        /// Removing or renaming an entry may destroy the data on that shard.
        pub shards: Field<Vec<Shard>> = ("shards", with_shards, [Shard]),
    }
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// The account's password. Set it yourself: a generated one goes to a Secret that tenants
        /// cannot read.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub password: Field<Sensitive<String>> = ("password", with_password),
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
        /// `"v6"`.
        const V6 = "v6";
    }
}

impl Spec for MongoDBSpec {
    const KIND: &'static str = "MongoDB";
    const PLURAL: &'static str = "mongodbs";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["MongoDB", "mongodbs", "mongodb-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/mongodb.json")),
        (Release::V1_7, include_str!("schemas/1.7/mongodb.json")),
        (Release::Next, include_str!("schemas/1.7/mongodb.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every database")),
        ("backup.s3AccessKey", Mark::Sensitive),
        ("backup.s3SecretKey", Mark::Sensitive),
        ("sharding", Mark::Risks(When::Changed, "every database")),
        ("shardingConfig.configServerSize", Mark::Risks(When::Shrunk, "the record of which shard holds what")),
        ("shardingConfig.shards", Mark::Risks(When::Removed, "the data on that shard")),
        ("shardingConfig.shards[].size", Mark::Risks(When::Shrunk, "the data on that shard")),
        ("size", Mark::Risks(When::Shrunk, "data on the members' volumes")),
        ("users.*.password", Mark::Sensitive),
        ("version", Mark::Risks(When::Shrunk, "data that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/mongodb.json"))
.with_docs(include_str!("docs/mongodb.json"));
