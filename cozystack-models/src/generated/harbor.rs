// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Harbor`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A registry for container images and Helm charts. It keeps them in the tenant's SeaweedFS.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with the registry's projects,
/// users and settings.
pub type Harbor = App<HarborSpec>;

block! {
    /// The spec of [`Harbor`].
    pub struct HarborSpec {
        /// The service behind the portal and the API.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub core: Field<Core> = ("core", with_core),
        /// The PostgreSQL cluster that holds projects, users and settings.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub database: Field<Database> = ("database", with_database),
        /// The registry's public name. Empty gives a name under the tenant's domain.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub host: Field<String> = ("host", with_host),
        /// The service that runs replication, clean-up and other background work.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub jobservice: Field<JobService> = ("jobservice", with_jobservice),
        /// Limits the portal and API to these addresses or CIDRs, and leaves pulls and pushes open.
        /// It is refused when the tenant publishes through a Gateway.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub management_whitelist: Field<Vec<String>> =
            ("managementWhitelist", with_management_whitelist, [String]),
        /// The Redis that holds sessions and queued jobs.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub redis: Field<Redis> = ("redis", with_redis),
        /// The service that stores and serves images.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub registry: Field<Registry> = ("registry", with_registry),
        /// The storage class that provides the volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// The scanner that looks for known vulnerabilities in images.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub trivy: Field<Trivy> = ("trivy", with_trivy),
    }
    spec_of EMBEDDED;
}

block! {
    /// The service behind the portal and the API.
    pub struct Core {
        /// CPU and memory of the core service. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for the core service.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// The PostgreSQL cluster that holds projects, users and settings.
    pub struct Database {
        /// How many instances run, the primary included.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// How large each instance's volume is.
        ///
        /// Default: `"5Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the registry's
        /// projects, users and settings.
        pub size: Field<Quantity> = ("size", with_size),
    }
}

block! {
    /// The service that runs replication, clean-up and other background work.
    pub struct JobService {
        /// CPU and memory of the job service. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for the job service.
        ///
        /// Default: `"t1.nano"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// The Redis that holds sessions and queued jobs.
    pub struct Redis {
        /// How many servers run, the master included.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// How large each server's volume is.
        ///
        /// Default: `"1Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy sessions and
        /// queued jobs.
        pub size: Field<Quantity> = ("size", with_size),
    }
}

block! {
    /// The service that stores and serves images.
    pub struct Registry {
        /// CPU and memory of the registry service. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for the registry service.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// The scanner that looks for known vulnerabilities in images.
    pub struct Trivy {
        /// Runs the scanner.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// CPU and memory of the scanner. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for the scanner.
        ///
        /// Default: `"t1.nano"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large the scanner's cache volume is.
        ///
        /// Default: `"5Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the scanner's
        /// cache.
        pub size: Field<Quantity> = ("size", with_size),
    }
}

impl Spec for HarborSpec {
    const KIND: &'static str = "Harbor";
    const PLURAL: &'static str = "harbors";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Harbor", "harbors", "harbor-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/harbor.json")),
        (Release::V1_7, include_str!("schemas/1.7/harbor.json")),
        (Release::Next, include_str!("schemas/1.7/harbor.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with the registry's projects, users and settings")),
        ("database.size", Mark::Risks(When::Shrunk, "the registry's projects, users and settings")),
        ("redis.size", Mark::Risks(When::Shrunk, "sessions and queued jobs")),
        ("trivy.size", Mark::Risks(When::Shrunk, "the scanner's cache")),
    ],
)
.with_facts(include_str!("facts/harbor.json"))
.with_docs(include_str!("docs/harbor.json"));
