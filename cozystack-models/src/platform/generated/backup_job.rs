// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`BackupJob`], and the types of its fields.

use super::ApplicationRef;
use super::Condition;
use super::JobPhase;
use super::LocalRef;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// One run of a backup. Creating it starts the run.
    ///
    /// Served by `backups.cozystack.io/v1alpha1`, in a namespace.
    pub struct BackupJob {
        /// How the run is going.
        pub status: Field<BackupJobStatus> = "status",
    }
    spec = BackupJobSpec;
    api = ("backups.cozystack.io", "v1alpha1", "BackupJob", "backupjobs", NamespaceResourceScope);
}

block! {
    /// What to back up, and how.
    pub struct BackupJobSpec {
        /// The application to back up.
        ///
        /// Required.
        pub application_ref: Field<ApplicationRef> = ("applicationRef", with_application_ref),
        /// The BackupClass that has a strategy for the application's kind, such as `cozy-default`.
        ///
        /// Required. It cannot be changed after creation.
        pub backup_class_name: Field<String> = ("backupClassName", with_backup_class_name),
        /// The Plan that started this run. Leave it unset for a run on demand.
        pub plan_ref: Field<LocalRef> = ("planRef", with_plan_ref),
    }
}

block! {
    /// How the run is going.
    pub struct BackupJobStatus {
        /// The Backup that the run has made.
        pub backup_ref: Field<LocalRef> = ("backupRef", with_backup_ref),
        /// When it ended, well or badly, in RFC 3339.
        pub completed_at: Field<String> = ("completedAt", with_completed_at),
        /// What the controller has found.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
        /// Why it is in that phase.
        pub message: Field<String> = ("message", with_message),
        /// How far it has come. It is unset until a controller has seen the job.
        pub phase: Field<JobPhase> = ("phase", with_phase),
        /// When the work began, in RFC 3339.
        pub started_at: Field<String> = ("startedAt", with_started_at),
    }
}
