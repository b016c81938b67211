// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Plan`], and the types of its fields.

use super::ApplicationRef;
use super::Condition;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// Backs up one application on a schedule, by creating a BackupJob each time.
    ///
    /// Served by `backups.cozystack.io/v1alpha1`, in a namespace.
    pub struct Plan {
        /// Whether the plan works.
        pub status: Field<PlanStatus> = "status",
    }
    spec = PlanSpec;
    api = ("backups.cozystack.io", "v1alpha1", "Plan", "plans", NamespaceResourceScope);
}

block! {
    /// What to back up, how and when.
    pub struct PlanSpec {
        /// The application to back up.
        ///
        /// Required.
        pub application_ref: Field<ApplicationRef> = ("applicationRef", with_application_ref),
        /// The BackupClass that each run uses, such as `cozy-default`.
        ///
        /// Required.
        pub backup_class_name: Field<String> = ("backupClassName", with_backup_class_name),
        /// When a run starts.
        ///
        /// Required.
        pub schedule: Field<Schedule> = ("schedule", with_schedule),
    }
}

block! {
    /// Whether the plan works.
    pub struct PlanStatus {
        /// What the controller has found.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
    }
}

block! {
    /// When a run starts.
    pub struct Schedule {
        /// Five cron fields, such as `0 3 * * *`. A plan does not work without it.
        pub cron: Field<String> = ("cron", with_cron),
        /// The sort of schedule. There is only `cron`, which is also what unset means.
        pub type_: Field<String> = ("type", with_type),
    }
}
