// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

use crate::wire::prelude::*;

block! {
    /// Names an application in the same namespace.
    pub struct ApplicationRef {
        /// The application's group, which is `apps.cozystack.io`.
        pub api_group: Field<String> = ("apiGroup", with_api_group),
        /// Its kind, such as `Postgres`.
        ///
        /// Required.
        pub kind: Field<String> = ("kind", with_kind),
        /// Its name, without the kind's release prefix.
        ///
        /// Required.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// One aspect of an object's state, as its controller reports it.
    pub struct Condition {
        /// When the status last changed, in RFC 3339.
        ///
        /// Required.
        pub last_transition_time: Field<String> = ("lastTransitionTime", with_last_transition_time),
        /// The cause in full.
        ///
        /// Required.
        pub message: Field<String> = ("message", with_message),
        /// The `metadata.generation` that the controller was looking at.
        pub observed_generation: Field<i64> = ("observedGeneration", with_observed_generation),
        /// The cause in one word.
        ///
        /// Required.
        pub reason: Field<String> = ("reason", with_reason),
        /// Whether the aspect holds.
        ///
        /// Required.
        pub status: Field<ConditionStatus> = ("status", with_status),
        /// The aspect, such as `Ready`.
        ///
        /// Required.
        pub type_: Field<String> = ("type", with_type),
    }
}

open_enum! {
    /// Whether a condition holds.
    ///
    /// A value with no constant is made with `from`.
    pub struct ConditionStatus {
        /// `"True"`.
        const TRUE = "True";
        /// `"False"`.
        const FALSE = "False";
        /// `"Unknown"`.
        const UNKNOWN = "Unknown";
    }
}

block! {
    /// CEL expressions by which Flux judges the objects of one kind.
    pub struct HealthCheck {
        /// The group and version of the objects to judge.
        ///
        /// Required.
        pub api_version: Field<String> = ("apiVersion", with_api_version),
        /// True once an object is healthy.
        ///
        /// Required.
        pub current: Field<String> = ("current", with_current),
        /// True once it has failed.
        pub failed: Field<String> = ("failed", with_failed),
        /// True while it is still on its way.
        pub in_progress: Field<String> = ("inProgress", with_in_progress),
        /// Their kind.
        ///
        /// Required.
        pub kind: Field<String> = ("kind", with_kind),
    }
}

open_enum! {
    /// How far a backup or a restore has come. `Succeeded` and `Failed` are final.
    ///
    /// A value with no constant is made with `from`.
    pub struct JobPhase {
        /// `"Pending"`.
        const PENDING = "Pending";
        /// `"Running"`.
        const RUNNING = "Running";
        /// `"Succeeded"`.
        const SUCCEEDED = "Succeeded";
        /// `"Failed"`.
        const FAILED = "Failed";
    }
}

block! {
    /// One test of a label.
    pub struct LabelRequirement {
        /// The label.
        ///
        /// Required.
        pub key: Field<String> = ("key", with_key),
        /// The test, such as `In`, `NotIn`, `Exists` or `DoesNotExist`.
        ///
        /// Required.
        pub operator: Field<String> = ("operator", with_operator),
        /// What the label is compared with. Leave it out for the tests of existence.
        pub values: Field<Vec<String>> = ("values", with_values, [String]),
    }
}

block! {
    /// Names an object in the same namespace.
    pub struct LocalRef {
        /// The object's name.
        ///
        /// Default: `""`.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// Names the driver's template by which a backup is made and restored.
    pub struct StrategyRef {
        /// The template's group, usually `strategy.backups.cozystack.io`.
        pub api_group: Field<String> = ("apiGroup", with_api_group),
        /// The driver, such as `Velero` or `CNPG`.
        ///
        /// Required.
        pub kind: Field<String> = ("kind", with_kind),
        /// The template's name.
        ///
        /// Required.
        pub name: Field<String> = ("name", with_name),
    }
}

open_enum! {
    /// How Flux waits for a release's objects.
    ///
    /// A value with no constant is made with `from`.
    pub struct WaitStrategy {
        /// `"poller"`.
        const POLLER = "poller";
        /// `"legacy"`.
        const LEGACY = "legacy";
    }
}
