// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Backup`], and the types of its fields.

use super::ApplicationRef;
use super::Condition;
use super::LocalRef;
use super::StrategyRef;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// A stored copy of an application's data, made by a BackupJob. Tenants can only read it.
    ///
    /// Served by `backups.cozystack.io/v1alpha1`, in a namespace.
    pub struct Backup {
        /// Whether the copy can be used, and where it lies.
        pub status: Field<BackupStatus> = "status",
    }
    spec = BackupSpec;
    api = ("backups.cozystack.io", "v1alpha1", "Backup", "backups", NamespaceResourceScope);
}

block! {
    /// The stored data.
    pub struct Artifact {
        /// A digest of the data, with the algorithm in front.
        pub checksum: Field<String> = ("checksum", with_checksum),
        /// How many bytes it takes.
        pub size_bytes: Field<i64> = ("sizeBytes", with_size_bytes),
        /// Its address, in a form that depends on the driver.
        ///
        /// Required.
        pub uri: Field<String> = ("uri", with_uri),
    }
}

open_enum! {
    /// Whether a restore can use it.
    ///
    /// A value with no constant is made with `from`.
    pub struct BackupPhase {
        /// `"Pending"`.
        const PENDING = "Pending";
        /// `"Ready"`.
        const READY = "Ready";
        /// `"Failed"`.
        const FAILED = "Failed";
    }
}

block! {
    /// Where the copy came from.
    pub struct BackupSpec {
        /// The application whose data it holds.
        ///
        /// Required.
        pub application_ref: Field<ApplicationRef> = ("applicationRef", with_application_ref),
        /// The driver's own notes, which it needs for a restore.
        pub driver_metadata: Field<Map<String>> = ("driverMetadata", with_driver_metadata),
        /// The Plan whose schedule led to it, if any.
        pub plan_ref: Field<LocalRef> = ("planRef", with_plan_ref),
        /// The template that it was made by.
        ///
        /// Required.
        pub strategy_ref: Field<StrategyRef> = ("strategyRef", with_strategy_ref),
        /// The moment that the data is from, in RFC 3339.
        ///
        /// Required.
        pub taken_at: Field<String> = ("takenAt", with_taken_at),
    }
}

block! {
    /// Whether the copy can be used, and where it lies.
    pub struct BackupStatus {
        /// The stored data.
        pub artifact: Field<Artifact> = ("artifact", with_artifact),
        /// What the controller has found.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
        /// Whether a restore can use it.
        pub phase: Field<BackupPhase> = ("phase", with_phase),
        /// What the driver noted of the application's parts, such as a VM's disks.
        pub underlying_resources: Field<Object> =
            ("underlyingResources", with_underlying_resources),
    }
}
