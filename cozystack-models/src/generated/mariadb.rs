// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`MariaDB`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A MariaDB primary with replicas.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every database.
pub type MariaDB = App<MariaDBSpec>;

block! {
    /// The spec of [`MariaDB`].
    pub struct MariaDBSpec {
        /// Scheduled dumps to your own S3 storage. Backup Plans supersede them.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub backup: Field<Backup> = ("backup", with_backup),
        /// Databases by name. Renaming a key drops the old database and makes an empty one.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. Removing or renaming an entry destroys the
        /// database and its data.
        pub databases: Field<Map<Database>> = ("databases", with_databases),
        /// Puts the primary behind a load balancer that outside clients can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// How many servers run, the primary included. With only one there are no separate Services
        /// for writing and reading.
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
        /// How large each server's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy data on the
        /// servers' volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Encryption of client connections, which the server always offers.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub tls: Field<Tls> = ("tls", with_tls),
        /// Accounts by name. Their passwords, and that of `root`, are in the credentials Secret.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
        /// The version series that the servers run.
        ///
        /// Default: `"v11.8"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. Lowering it may destroy data that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// Scheduled dumps to your own S3 storage. Backup Plans supersede them.
    pub struct Backup {
        /// The `restic forget` flags that say which dumps are retained.
        ///
        /// Default: `"--keep-last=3 --keep-daily=3 --keep-within-weekly=1m"`. Served by 1.6, 1.7
        /// and next.
        pub cleanup_strategy: Field<String> = ("cleanupStrategy", with_cleanup_strategy),
        /// Turns the dumps on. Give real S3 settings too, since the placeholders are taken at face
        /// value.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The password that encrypts the dumps. They cannot be restored without it.
        ///
        /// Default: `"<password>"`. Served by 1.6, 1.7 and next.
        pub restic_password: Field<Sensitive<String>> = ("resticPassword", with_restic_password),
        /// The id of the S3 key pair.
        ///
        /// Default: `"<your-access-key>"`. Served by 1.6, 1.7 and next.
        pub s3_access_key: Field<Sensitive<String>> = ("s3AccessKey", with_s3_access_key),
        /// Where to write: the service's host, a slash and the bucket.
        ///
        /// Default: `"s3.example.org/mariadb-backups"`. Served by 1.6, 1.7 and next.
        pub s3_bucket: Field<String> = ("s3Bucket", with_s3_bucket),
        /// The region that the bucket is in.
        ///
        /// Default: `"us-east-1"`. Served by 1.6, 1.7 and next.
        pub s3_region: Field<String> = ("s3Region", with_s3_region),
        /// The secret half of the S3 key pair.
        ///
        /// Default: `"<your-secret-key>"`. Served by 1.6, 1.7 and next.
        pub s3_secret_key: Field<Sensitive<String>> = ("s3SecretKey", with_s3_secret_key),
        /// When to take a dump, as a cron line.
        ///
        /// Default: `"0 2 * * *"`. Served by 1.6, 1.7 and next.
        pub schedule: Field<String> = ("schedule", with_schedule),
    }
}

block! {
    /// One of `spec.databases.*`.
    pub struct Database {
        /// Which users may use the database. On 1.6 it must be present, even if empty.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub roles: Field<Roles> = ("roles", with_roles),
    }
}

block! {
    /// Which users may use the database. On 1.6 it must be present, even if empty.
    pub struct Roles {
        /// Users who may read and change everything in it. Each should be a key of `users`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub admin: Field<Vec<String>> = ("admin", with_admin, [String]),
        /// Users who may only read it. Do not list them under `admin` too.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub readonly: Field<Vec<String>> = ("readonly", with_readonly, [String]),
    }
}

block! {
    /// Encryption of client connections, which the server always offers.
    pub struct Tls {
        /// Who signs the certificate; the external host name is in it only with `cert-manager`.
        /// Switching restarts the servers under a new authority.
        ///
        /// Default: `"operator"`. Served by 1.7 and next.
        pub issuer: Field<TlsIssuer> = ("issuer", with_issuer),
        /// Turns away unencrypted clients.
        ///
        /// No default. Served by 1.7 and next.
        pub required: Field<bool> = ("required", with_required),
    }
}

open_enum! {
    /// Who signs the certificate; the external host name is in it only with `cert-manager`.
    /// Switching restarts the servers under a new authority.
    ///
    /// A value with no constant is made with `from`.
    pub struct TlsIssuer {
        /// `"operator"`.
        const OPERATOR = "operator";
        /// `"cert-manager"`.
        const CERT_MANAGER = "cert-manager";
    }
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// How many connections the account may hold at once. It has no effect on `root`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub max_user_connections: Field<i64> = ("maxUserConnections", with_max_user_connections),
        /// The account's password, which 1.6 pastes into YAML unquoted: avoid ` #`, `: `, leading
        /// punctuation and bare numbers. From 1.7 it is always generated, and this is ignored.
        ///
        /// No default. Served by 1.6.
        pub password: Field<Sensitive<String>> = ("password", with_password),
    }
}

open_enum! {
    /// The version series that the servers run.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v11.8"`.
        const V11_8 = "v11.8";
        /// `"v11.4"`.
        const V11_4 = "v11.4";
        /// `"v10.11"`.
        const V10_11 = "v10.11";
        /// `"v10.6"`.
        const V10_6 = "v10.6";
    }
}

impl Spec for MariaDBSpec {
    const KIND: &'static str = "MariaDB";
    const PLURAL: &'static str = "mariadbs";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["MariaDB", "mariadbs", "mariadb-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/mariadb.json")),
        (Release::V1_7, include_str!("schemas/1.7/mariadb.json")),
        (Release::Next, include_str!("schemas/1.7/mariadb.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every database")),
        ("backup.resticPassword", Mark::Sensitive),
        ("backup.s3AccessKey", Mark::Sensitive),
        ("backup.s3SecretKey", Mark::Sensitive),
        ("databases", Mark::Destroys(When::Removed, "the database and its data")),
        ("size", Mark::Risks(When::Shrunk, "data on the servers' volumes")),
        ("users.*.password", Mark::Sensitive),
        ("version", Mark::Risks(When::Shrunk, "data that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/mariadb.json"))
.with_docs(include_str!("docs/mariadb.json"));
