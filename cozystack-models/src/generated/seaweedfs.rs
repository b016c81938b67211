// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`SeaweedFS`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// The S3 storage behind a tenant's buckets. The Tenant's `seaweedfs` switch makes it.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys its volumes, with every bucket.
pub type SeaweedFS = App<SeaweedFSSpec>;

block! {
    /// The spec of [`SeaweedFS`].
    pub struct SeaweedFSSpec {
        /// The driver that gives each Bucket its S3 identities. The `Client` topology ignores it.
        ///
        /// Default: `{}`. Served by 1.6.6, 1.7.2, 1.7.3 and next.
        pub cosi: Field<Cosi> = ("cosi", with_cosi),
        /// The PostgreSQL cluster that holds the names and metadata of objects.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub db: Field<Database> = ("db", with_db),
        /// The servers that map names to stored data.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub filer: Field<Filer> = ("filer", with_filer),
        /// The public name of the S3 service. Empty gives `s3.` under the tenant's domain.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub host: Field<String> = ("host", with_host),
        /// Enforces the buckets' rules for expiry. The `Client` topology ignores it.
        ///
        /// Default: `{}`. Served by 1.7.2, 1.7.3 and next.
        pub lifecycle: Field<Lifecycle> = ("lifecycle", with_lifecycle),
        /// The servers that keep track of where data lies.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub master: Field<Master> = ("master", with_master),
        /// How many copies of the data are stored, from 1 up. With `MultiZone` there must be as
        /// many zones.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replication_factor: Field<i64> = ("replicationFactor", with_replication_factor),
        /// The servers that speak the S3 protocol.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub s3: Field<S3Gateway> = ("s3", with_s3),
        /// One set of volume servers (`Simple`), a set in each zone (`MultiZone`), or only a link
        /// to a SeaweedFS elsewhere (`Client`).
        ///
        /// Default: `"Simple"`. Served by 1.6, 1.7 and next. It cannot be changed after creation.
        /// Left unset, it keeps the value that it has.
        pub topology: Field<Topology> = ("topology", with_topology),
        /// The servers that hold the data.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub volume: Field<VolumeServers> = ("volume", with_volume),
    }
    spec_of EMBEDDED;
}

block! {
    /// The driver that gives each Bucket its S3 identities. The `Client` topology ignores it.
    pub struct Cosi {
        /// What happens to an S3 identity that no Bucket uses any more. `auto` deletes it, unless
        /// `filer.grpcHost` is set, and `report` only reports it.
        ///
        /// Default: `"auto"`. Served by 1.6.6, 1.7.2, 1.7.3 and next.
        pub orphan_identities: Field<OrphanIdentities> =
            ("orphanIdentities", with_orphan_identities),
    }
}

block! {
    /// The PostgreSQL cluster that holds the names and metadata of objects.
    pub struct Database {
        /// How many instances run, the primary included.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each instance. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each instance.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each instance's volume is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy the names and
        /// metadata of every object.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides those volumes. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

block! {
    /// The servers that map names to stored data.
    pub struct Filer {
        /// The name under which the filer is published. With `Client` it is needed, and names the
        /// remote filer.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub grpc_host: Field<String> = ("grpcHost", with_grpc_host),
        /// The port that goes with `grpcHost`.
        ///
        /// Default: `443`. Served by 1.6, 1.7 and next.
        pub grpc_port: Field<i64> = ("grpcPort", with_grpc_port),
        /// How many filers run.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each filer. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each filer.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// The networks that may reach the published filer. Empty lets nobody in.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub whitelist: Field<Vec<String>> = ("whitelist", with_whitelist, [String]),
    }
}

block! {
    /// Enforces the buckets' rules for expiry. The `Client` topology ignores it.
    pub struct Lifecycle {
        /// Deletes objects once they expire. Turning it on deletes those that have expired already.
        ///
        /// Default: `false`. Served by 1.7.2, 1.7.3 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The storage class for its volume. Changing it while `enabled` is on makes every later
        /// update fail.
        ///
        /// Default: `""`. Served by 1.7.2, 1.7.3 and next.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

block! {
    /// The servers that keep track of where data lies.
    pub struct Master {
        /// How many masters run. Choose an odd number.
        ///
        /// Default: `3`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each master. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each master.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// A data file is closed to writes once it has this many megabytes.
        ///
        /// Default: `400`. Served by 1.7 and next.
        pub volume_size_limit_mb: Field<i64> = ("volumeSizeLimitMB", with_volume_size_limit_mb),
    }
}

open_enum! {
    /// What happens to an S3 identity that no Bucket uses any more. `auto` deletes it, unless
    /// `filer.grpcHost` is set, and `report` only reports it.
    ///
    /// A value with no constant is made with `from`.
    pub struct OrphanIdentities {
        /// `"auto"`.
        const AUTO = "auto";
        /// `"report"`.
        const REPORT = "report";
        /// `"delete"`.
        const DELETE = "delete";
    }
}

block! {
    /// The servers that speak the S3 protocol.
    pub struct S3Gateway {
        /// How many S3 servers run.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each S3 server. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each S3 server.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// A set of volume servers with its own kind of disk. Its name may not end in `-lock` or `-readonly`.
    pub struct StoragePool {
        /// A label for the pool's disks, in lower-case letters and digits. It must differ from the
        /// main servers'.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub disk_type: Field<String> = ("diskType", with_disk_type),
        /// How many servers the pool has.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each server. What is left out comes from the preset.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server. Unset, it is the main servers'.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each server's disk is. Unset, it is the zone's or else the main servers'.
        ///
        /// No default. Served by 1.6, 1.7 and next. Lowering it may destroy the objects in that
        /// pool.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the disks. Unset, it is inherited in the same way.
        ///
        /// No default. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

open_enum! {
    /// One set of volume servers (`Simple`), a set in each zone (`MultiZone`), or only a link to a
    /// SeaweedFS elsewhere (`Client`).
    ///
    /// A value with no constant is made with `from`.
    pub struct Topology {
        /// `"Simple"`.
        const SIMPLE = "Simple";
        /// `"MultiZone"`.
        const MULTI_ZONE = "MultiZone";
        /// `"Client"`.
        const CLIENT = "Client";
    }
}

block! {
    /// The servers that hold the data.
    pub struct VolumeServers {
        /// A label for the main servers' disks, in lower-case letters and digits. Pools must use
        /// other labels.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub disk_type: Field<String> = ("diskType", with_disk_type),
        /// More sets of servers by name, for a Bucket's `storagePool` to pick. Only `Simple` allows
        /// them here.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. Removing or renaming an entry may destroy
        /// the objects in that pool.
        pub pools: Field<Map<StoragePool>> = ("pools", with_pools),
        /// How many main servers run. Nothing checks that they are enough for `replicationFactor`.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each main server. Pools inherit the preset, and not these amounts.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server.
        ///
        /// Default: `"t1.small"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// How large each server's disk is.
        ///
        /// Default: `"10Gi"`. Served by 1.6, 1.7 and next. Lowering it may destroy objects on the
        /// servers' disks.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides the disks. Empty leaves the choice to the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// The zones by name. `MultiZone` needs them, and `Simple` ignores them.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. Removing or renaming an entry may destroy
        /// the objects in that zone.
        pub zones: Field<Map<Zone>> = ("zones", with_zones),
    }
}

block! {
    /// One of `spec.volume.zones.*`.
    pub struct Zone {
        /// What SeaweedFS calls the zone. Unset, it is the zone's key.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub data_center: Field<String> = ("dataCenter", with_data_center),
        /// The node labels that place the zone's servers, as YAML text. Unset, nodes are picked by
        /// their zone label.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub node_selector: Field<String> = ("nodeSelector", with_node_selector),
        /// More sets of servers in this zone, by name. Pools of one name must have the same
        /// `diskType` in every zone.
        ///
        /// No default. Served by 1.6, 1.7 and next. Removing or renaming an entry may destroy the
        /// objects in that pool.
        pub pools: Field<Map<StoragePool>> = ("pools", with_pools),
        /// How many main servers run in the zone.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// How large each of their disks is.
        ///
        /// No default. Served by 1.6, 1.7 and next. Lowering it may destroy the objects in that
        /// zone.
        pub size: Field<Quantity> = ("size", with_size),
        /// The storage class that provides their disks.
        ///
        /// No default. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

impl Spec for SeaweedFSSpec {
    const KIND: &'static str = "SeaweedFS";
    const PLURAL: &'static str = "seaweedfses";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["SeaweedFS", "seaweedfses", ""],
    &[
        (Release::V1_6, include_str!("schemas/1.6/seaweedfs.json")),
        (Release::V1_7, include_str!("schemas/1.7/seaweedfs.json")),
        (Release::Next, include_str!("schemas/patched/1.7.2/seaweedfs.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "its volumes, with every bucket")),
        ("db.size", Mark::Risks(When::Shrunk, "the names and metadata of every object")),
        ("db.storageClass", Mark::Immutable),
        ("topology", Mark::Immutable),
        ("volume.pools", Mark::Risks(When::Removed, "the objects in that pool")),
        ("volume.pools.*.size", Mark::Risks(When::Shrunk, "the objects in that pool")),
        ("volume.pools.*.storageClass", Mark::Immutable),
        ("volume.size", Mark::Risks(When::Shrunk, "objects on the servers' disks")),
        ("volume.storageClass", Mark::Immutable),
        ("volume.zones", Mark::Risks(When::Removed, "the objects in that zone")),
        ("volume.zones.*.pools", Mark::Risks(When::Removed, "the objects in that pool")),
        ("volume.zones.*.pools.*.size", Mark::Risks(When::Shrunk, "the objects in that pool")),
        ("volume.zones.*.pools.*.storageClass", Mark::Immutable),
        ("volume.zones.*.size", Mark::Risks(When::Shrunk, "the objects in that zone")),
        ("volume.zones.*.storageClass", Mark::Immutable),
    ],
)
.with_patches(
    &[
        (crate::PlatformVersion::exact(Release::V1_6, 6), include_str!("schemas/patched/1.6.6/seaweedfs.json")),
        (crate::PlatformVersion::exact(Release::V1_7, 2), include_str!("schemas/patched/1.7.2/seaweedfs.json")),
    ],
)
.with_facts(include_str!("facts/seaweedfs.json"))
.with_docs(include_str!("docs/seaweedfs.json"));
