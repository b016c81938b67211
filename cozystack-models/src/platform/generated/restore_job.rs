// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`RestoreJob`], and the types of its fields.

use super::ApplicationRef;
use super::Condition;
use super::JobPhase;
use super::LocalRef;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// One run of a restore. Creating it starts the run, which overwrites the target's data.
    ///
    /// Served by `backups.cozystack.io/v1alpha1`, in a namespace.
    pub struct RestoreJob {
        /// How the run is going.
        pub status: Field<RestoreJobStatus> = "status",
    }
    spec = RestoreJobSpec;
    api = ("backups.cozystack.io", "v1alpha1", "RestoreJob", "restorejobs", NamespaceResourceScope);
}

block! {
    /// What to restore, and where to.
    pub struct RestoreJobSpec {
        /// The Backup to take the data from.
        ///
        /// Required.
        pub backup_ref: Field<LocalRef> = ("backupRef", with_backup_ref),
        /// Settings that only the backup's driver understands.
        pub options: Field<Object> = ("options", with_options),
        /// The application that gets the data. Unset, it is the one that was backed up.
        pub target_application_ref: Field<ApplicationRef> =
            ("targetApplicationRef", with_target_application_ref),
    }
}

block! {
    /// How the run is going.
    pub struct RestoreJobStatus {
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
