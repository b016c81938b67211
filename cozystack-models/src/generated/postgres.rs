// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Postgres`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A PostgreSQL cluster with streaming replicas.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every database.
pub type Postgres = App<PostgresSpec>;

block! {
    /// The spec of [`Postgres`].
    pub struct PostgresSpec {
        /// Adds and removes read replicas as load changes.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub autoscaling: Field<Autoscaling> = ("autoscaling", with_autoscaling),
        /// Backups to S3 storage. A restore reads from the same place.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub backup: Field<Backup> = ("backup", with_backup),
        /// Starts the cluster from an earlier one's backup.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub bootstrap: Field<Bootstrap> = ("bootstrap", with_bootstrap),
        /// Databases by name. Renaming a key drops the old database and makes an empty one.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. Removing or renaming an entry destroys the
        /// database and its data.
        pub databases: Field<Map<Database>> = ("databases", with_databases),
        /// Puts the primary behind a load balancer that outside clients can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// Plain PostgreSQL, or an image that includes PostGIS.
        ///
        /// Default: `"postgresql"`. Served by 1.7 and next. It cannot be changed after creation.
        /// Left unset, it keeps the value that it has.
        pub flavor: Field<Flavor> = ("flavor", with_flavor),
        /// Settings of the database server itself.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub postgresql: Field<ServerSettings> = ("postgresql", with_postgresql),
        /// How many replicas confirm a transaction before it counts as committed.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub quorum: Field<Quorum> = ("quorum", with_quorum),
        /// How many instances run, the primary included. With autoscaling on, it is only the
        /// starting count.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each instance. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each instance.
        ///
        /// Default: `"t1.micro"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each instance's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy data on the
        /// instances' volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Encryption of client connections, which the server always offers.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub tls: Field<Tls> = ("tls", with_tls),
        /// Login roles by name; `postgres` is reserved. Their passwords are in the credentials
        /// Secret.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
        /// The major version that the server runs.
        ///
        /// Default: `"v18"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. Lowering it may destroy data that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// Adds and removes read replicas as load changes.
    pub struct Autoscaling {
        /// Watches the load and leaves the instance count alone.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub dry_run: Field<bool> = ("dryRun", with_dry_run),
        /// Hands the instance count to the autoscaler. The platform must have KEDA.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The most instances, the primary included. It must be at least 2, and above
        /// `quorum.maxSyncReplicas`.
        ///
        /// Default: `6`. Served by 1.7 and next.
        pub max_replicas: Field<i64> = ("maxReplicas", with_max_replicas),
        /// Scaling waits while replicas are further behind than this. At 0 it never waits.
        ///
        /// Default: `0`. Served by 1.7 and next.
        pub max_replication_lag_seconds: Field<i64> =
            ("maxReplicationLagSeconds", with_max_replication_lag_seconds),
        /// Whether load means the replicas' connections or their CPU use.
        ///
        /// Default: `"ReadConnections"`. Served by 1.7 and next.
        pub metric: Field<AutoscalingMetric> = ("metric", with_metric),
        /// The fewest instances, the primary included.
        ///
        /// Default: `2`. Served by 1.7 and next.
        pub min_replicas: Field<i64> = ("minReplicas", with_min_replicas),
        /// The URL to query for metrics, which must be a Service of this tenant or one above it.
        /// Empty uses the tenant's monitoring.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub server_address: Field<Sensitive<String>> = ("serverAddress", with_server_address),
        /// The load that one replica should carry: connections or millicores, as `metric` says.
        ///
        /// Default: `150`. Served by 1.7 and next.
        pub target: Field<i64> = ("target", with_target),
        /// Holds scaling still while a running cluster is handed over to the autoscaler. Turn it
        /// off afterwards.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub transition: Field<bool> = ("transition", with_transition),
    }
}

open_enum! {
    /// Whether load means the replicas' connections or their CPU use.
    ///
    /// A value with no constant is made with `from`.
    pub struct AutoscalingMetric {
        /// `"ReadConnections"`.
        const READ_CONNECTIONS = "ReadConnections";
        /// `"ReadCPUUtilization"`.
        const READ_CPU_UTILIZATION = "ReadCPUUtilization";
    }
}

block! {
    /// Backups to S3 storage. A restore reads from the same place.
    pub struct Backup {
        /// The `s3://` bucket and folder to write to.
        ///
        /// Default: `"s3://bucket/path/to/folder/"`. Served by 1.6, 1.7 and next.
        pub destination_path: Field<String> = ("destinationPath", with_destination_path),
        /// Turns backups on. Without credentials or the platform's bucket, nothing is saved.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// A private authority to trust for the S3 service.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub endpoint_ca: Field<EndpointCa> = ("endpointCA", with_endpoint_ca),
        /// The address of the S3 service, with its scheme.
        ///
        /// Default: `"http://minio-gateway-service:9000"`. Served by 1.6, 1.7 and next.
        pub endpoint_url: Field<String> = ("endpointURL", with_endpoint_url),
        /// How long backups are retained, such as `30d`.
        ///
        /// Default: `"30d"`. Served by 1.6, 1.7 and next.
        pub retention_policy: Field<String> = ("retentionPolicy", with_retention_policy),
        /// The id of the S3 key pair.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub s3_access_key: Field<Sensitive<String>> = ("s3AccessKey", with_s3_access_key),
        /// Takes the key pair from a Secret, which keeps it out of the spec.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub s3_credentials_secret: Field<S3CredentialsSecret> =
            ("s3CredentialsSecret", with_s3_credentials_secret),
        /// The secret half of the S3 key pair.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub s3_secret_key: Field<Sensitive<String>> = ("s3SecretKey", with_s3_secret_key),
        /// When to take a backup, as a cron line of six fields, seconds first. Leave it empty when
        /// a backup Plan does the scheduling.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub schedule: Field<String> = ("schedule", with_schedule),
        /// Uses the platform's bucket, so that no S3 settings are needed. It cannot be combined
        /// with `bootstrap`.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub use_system_bucket: Field<bool> = ("useSystemBucket", with_use_system_bucket),
    }
}

block! {
    /// Starts the cluster from an earlier one's backup.
    pub struct Bootstrap {
        /// Which base backup the restore begins with.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub backup_id: Field<String> = ("backupID", with_backup_id),
        /// Restores instead of starting empty. On 1.6, `users` and `databases` are not created
        /// while it is on.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The folder that the restored cluster archives to. It cannot be the one that it restores
        /// from.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub new_server_name: Field<String> = ("newServerName", with_new_server_name),
        /// The cluster that made the backup. It need not exist any more.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub old_name: Field<String> = ("oldName", with_old_name),
        /// The moment to restore to, in RFC 3339 form. Empty replays everything.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub recovery_time: Field<String> = ("recoveryTime", with_recovery_time),
        /// The folder that the old cluster archived to, where that differs from `oldName`.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub server_name: Field<String> = ("serverName", with_server_name),
    }
}

block! {
    /// One of `spec.databases.*`.
    pub struct Database {
        /// Extensions to create in the database, by bare name.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub extensions: Field<Vec<String>> = ("extensions", with_extensions, [String]),
        /// Which users may use the database. On 1.6 it must be present, even if empty, once there
        /// is a user.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub roles: Field<Roles> = ("roles", with_roles),
    }
}

block! {
    /// A private authority to trust for the S3 service.
    pub struct EndpointCa {
        /// Which entry of the Secret has the certificate.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub key: Field<String> = ("key", with_key),
        /// The Secret, beside the application, that has the certificate.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

open_enum! {
    /// Plain PostgreSQL, or an image that includes PostGIS.
    ///
    /// A value with no constant is made with `from`.
    pub struct Flavor {
        /// `"postgresql"`.
        const POSTGRESQL = "postgresql";
        /// `"postgis"`.
        const POSTGIS = "postgis";
    }
}

open_enum! {
    /// One of `spec.postgresql.sharedPreloadLibraries[]`.
    ///
    /// A value with no constant is made with `from`.
    pub struct PreloadLibrary {
        /// `"pg_stat_statements"`.
        const PG_STAT_STATEMENTS = "pg_stat_statements";
        /// `"auto_explain"`.
        const AUTO_EXPLAIN = "auto_explain";
        /// `"pgaudit"`.
        const PGAUDIT = "pgaudit";
        /// `"pg_prewarm"`.
        const PG_PREWARM = "pg_prewarm";
    }
}

block! {
    /// How many replicas confirm a transaction before it counts as committed.
    pub struct Quorum {
        /// The most replicas that a commit waits for. Keep it below `replicas`.
        ///
        /// Default: `0`. Served by 1.6, 1.7 and next.
        pub max_sync_replicas: Field<i64> = ("maxSyncReplicas", with_max_sync_replicas),
        /// The fewest replicas that a commit waits for. On 1.6 nothing checks it against the
        /// maximum or `replicas`.
        ///
        /// Default: `0`. Served by 1.6, 1.7 and next.
        pub min_sync_replicas: Field<i64> = ("minSyncReplicas", with_min_sync_replicas),
    }
}

block! {
    /// Which users may use the database. On 1.6 it must be present, even if empty, once there is a
    /// user.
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
    /// Takes the key pair from a Secret, which keeps it out of the spec.
    pub struct S3CredentialsSecret {
        /// Which entry has the key pair's id.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub access_key_id_key: Field<String> = ("accessKeyIDKey", with_access_key_id_key),
        /// The Secret, beside the application. Tenants cannot create one themselves.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// Which entry has the key pair's secret half.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub secret_access_key_key: Field<String> =
            ("secretAccessKeyKey", with_secret_access_key_key),
    }
}

block! {
    /// Settings of the database server itself.
    pub struct ServerSettings {
        /// Entries of `postgresql.conf`; those that run commands or load libraries are refused.
        /// Write numbers from a million up as strings, or they arrive in exponent form.
        ///
        /// Default: `{"max_connections":"100"}`. Served by 1.6, 1.7 and next.
        pub parameters: Field<Map<IntOrString>> = ("parameters", with_parameters),
        /// Libraries that the server loads as it starts. Editing the list restarts the instances.
        ///
        /// No default. Served by 1.7 and next.
        pub shared_preload_libraries: Field<Vec<PreloadLibrary>> =
            ("sharedPreloadLibraries", with_shared_preload_libraries, [PreloadLibrary]),
    }
}

block! {
    /// Encryption of client connections, which the server always offers.
    pub struct Tls {
        /// Adds the external host name to the certificate; `false` does not turn TLS off. Unset, it
        /// follows `external`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Turns away unencrypted clients, those inside the cluster too. Unset, it follows
        /// `external`.
        ///
        /// No default. Served by 1.7 and next.
        pub required: Field<bool> = ("required", with_required),
    }
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// Exempts the role from row-level security.
        ///
        /// No default. Served by 1.7 and next.
        pub bypass_rls: Field<bool> = ("bypassRls", with_bypass_rls),
        /// Lets the role create other roles. It needs PostgreSQL 16 or later.
        ///
        /// No default. Served by 1.7 and next.
        pub create_role: Field<bool> = ("createRole", with_create_role),
        /// The role's password, generated if unset. From 1.7 it is always generated, and this is
        /// ignored.
        ///
        /// No default. Served by 1.6.
        pub password: Field<Sensitive<String>> = ("password", with_password),
        /// Lets the role open replication connections.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub replication: Field<bool> = ("replication", with_replication),
    }
}

open_enum! {
    /// The major version that the server runs.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v18"`.
        const V18 = "v18";
        /// `"v17"`.
        const V17 = "v17";
        /// `"v16"`.
        const V16 = "v16";
        /// `"v15"`.
        const V15 = "v15";
        /// `"v14"`.
        const V14 = "v14";
        /// `"v13"`.
        const V13 = "v13";
    }
}

impl Spec for PostgresSpec {
    const KIND: &'static str = "Postgres";
    const PLURAL: &'static str = "postgreses";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Postgres", "postgreses", "postgres-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/postgres.json")),
        (Release::V1_7, include_str!("schemas/1.7/postgres.json")),
        (Release::Next, include_str!("schemas/1.7/postgres.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every database")),
        ("autoscaling.serverAddress", Mark::SensitiveUrl),
        ("backup.s3AccessKey", Mark::Sensitive),
        ("backup.s3SecretKey", Mark::Sensitive),
        ("databases", Mark::Destroys(When::Removed, "the database and its data")),
        ("flavor", Mark::Immutable),
        ("size", Mark::Risks(When::Shrunk, "data on the instances' volumes")),
        ("users.*.password", Mark::Sensitive),
        ("version", Mark::Risks(When::Shrunk, "data that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/postgres.json"))
.with_docs(include_str!("docs/postgres.json"));
