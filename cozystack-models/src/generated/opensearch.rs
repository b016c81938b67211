// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`OpenSearch`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// An OpenSearch cluster for search and log analytics.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every index (releases before 1.6.4
/// leave the volumes behind).
pub type OpenSearch = App<OpenSearchSpec>;

block! {
    /// The spec of [`OpenSearch`].
    pub struct OpenSearchSpec {
        /// OpenSearch Dashboards, the web interface.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub dashboards: Field<Dashboards> = ("dashboards", with_dashboards),
        /// Puts the cluster, and Dashboards if it runs, behind load balancers that outside clients
        /// can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// Replacements for the platform's images.
        ///
        /// Default: `{}`. Served by 1.6.
        pub images: Field<Images> = ("images", with_images),
        /// What every node does. At least one role must be on.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub node_roles: Field<NodeRoles> = ("nodeRoles", with_node_roles),
        /// How many nodes run.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each node. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each node.
        ///
        /// Default: `"c1.medium"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each node's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy indexes on the
        /// nodes' volumes.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the volumes. Name one if you will scale: empty means
        /// `replicated` for a single node and `local` for more.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// Encryption of client connections, which is always on.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub tls: Field<Tls> = ("tls", with_tls),
        /// Whether keeping the nodes apart is a wish (`soft`) or a condition for starting them (`hard`).
        ///
        /// Default: `"soft"`. Served by 1.6, 1.7 and next.
        pub topology_spread_policy: Field<TopologySpreadPolicy> =
            ("topologySpreadPolicy", with_topology_spread_policy),
        /// Accounts by name, besides `admin`.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
        /// The major version that the nodes run.
        ///
        /// Default: `"v2"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. Lowering it may destroy indexes that the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// OpenSearch Dashboards, the web interface.
    pub struct Dashboards {
        /// Runs Dashboards. From 1.7 the application's name may then have 41 characters, or 32 if
        /// it is external.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// How many Dashboards pods run. A 0 counts as 1.
        ///
        /// Default: `1`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each Dashboards pod. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each Dashboards pod.
        ///
        /// Default: `"c1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// Replacements for the platform's images.
    pub struct Images {
        /// The image that the nodes run. Empty picks it by `version`.
        ///
        /// Default: `""`. Served by 1.6.
        pub opensearch: Field<String> = ("opensearch", with_opensearch),
    }
}

block! {
    /// What every node does. At least one role must be on.
    pub struct NodeRoles {
        /// Nodes hold indexes and search them.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub data: Field<bool> = ("data", with_data),
        /// Nodes run ingest pipelines.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub ingest: Field<bool> = ("ingest", with_ingest),
        /// Nodes may be elected to manage the cluster.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub master: Field<bool> = ("master", with_master),
        /// Nodes run machine-learning tasks.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub ml: Field<bool> = ("ml", with_ml),
    }
}

block! {
    /// Encryption of client connections, which is always on.
    pub struct Tls {
        /// Who signs the certificate. Unset, that is `cert-manager` for an external cluster and the
        /// operator otherwise; version `v1` cannot name `cert-manager`.
        ///
        /// No default. Served by 1.7 and next.
        pub issuer: Field<TlsIssuer> = ("issuer", with_issuer),
    }
}

open_enum! {
    /// Who signs the certificate. Unset, that is `cert-manager` for an external cluster and the
    /// operator otherwise; version `v1` cannot name `cert-manager`.
    ///
    /// A value with no constant is made with `from`.
    pub struct TlsIssuer {
        /// `"operator"`.
        const OPERATOR = "operator";
        /// `"cert-manager"`.
        const CERT_MANAGER = "cert-manager";
    }
}

open_enum! {
    /// Whether keeping the nodes apart is a wish (`soft`) or a condition for starting them (`hard`).
    ///
    /// A value with no constant is made with `from`.
    pub struct TopologySpreadPolicy {
        /// `"soft"`.
        const SOFT = "soft";
        /// `"hard"`.
        const HARD = "hard";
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
        /// The security roles that it holds. An empty list gives `readall`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub roles: Field<Vec<String>> = ("roles", with_roles, [String]),
    }
}

open_enum! {
    /// The major version that the nodes run.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v3"`.
        const V3 = "v3";
        /// `"v2"`.
        const V2 = "v2";
        /// `"v1"`.
        const V1 = "v1";
    }
}

impl Spec for OpenSearchSpec {
    const KIND: &'static str = "OpenSearch";
    const PLURAL: &'static str = "opensearches";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["OpenSearch", "opensearches", "opensearch-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/opensearch.json")),
        (Release::V1_7, include_str!("schemas/1.7/opensearch.json")),
        (Release::Next, include_str!("schemas/1.7/opensearch.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every index (releases before 1.6.4 leave the volumes behind)")),
        ("size", Mark::Risks(When::Shrunk, "indexes on the nodes' volumes")),
        ("users.*.password", Mark::Sensitive),
        ("version", Mark::Risks(When::Shrunk, "indexes that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/opensearch.json"))
.with_docs(include_str!("docs/opensearch.json"));
