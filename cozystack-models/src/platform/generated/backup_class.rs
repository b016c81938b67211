// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`BackupClass`], and the types of its fields.

use super::Condition;
use super::StrategyRef;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// Says how each kind of application is backed up. Jobs and plans name one.
    ///
    /// Served by `backups.cozystack.io/v1alpha1`, outside any namespace.
    pub struct BackupClass {
        /// Whether the class works.
        pub status: Field<BackupClassStatus> = "status",
    }
    spec = BackupClassSpec;
    api = ("backups.cozystack.io", "v1alpha1", "BackupClass", "backupclasses", ClusterResourceScope);
}

block! {
    /// The applications that the entry is for.
    pub struct ApplicationKind {
        /// Their group. Unset means `apps.cozystack.io`.
        pub api_group: Field<String> = ("apiGroup", with_api_group),
        /// Their kind, such as `Postgres`.
        ///
        /// Required.
        pub kind: Field<String> = ("kind", with_kind),
    }
}

block! {
    /// The kinds that the class covers.
    pub struct BackupClassSpec {
        /// One entry for each kind.
        ///
        /// Required.
        pub strategies: Field<Vec<Strategy>> = ("strategies", with_strategies, [Strategy]),
    }
}

block! {
    /// Whether the class works.
    pub struct BackupClassStatus {
        /// What the controller has found.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
    }
}

block! {
    /// One of `spec.strategies[]`.
    pub struct Strategy {
        /// The applications that the entry is for.
        ///
        /// Required.
        pub application: Field<ApplicationKind> = ("application", with_application),
        /// Settings handed to the driver. Every user can read them, so put no credentials here.
        pub parameters: Field<Map<String>> = ("parameters", with_parameters),
        /// The template to back them up by.
        ///
        /// Required.
        pub strategy_ref: Field<StrategyRef> = ("strategyRef", with_strategy_ref),
    }
}
