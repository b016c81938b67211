// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

pub mod application_definition;
pub mod backup;
pub mod backup_class;
pub mod backup_job;
pub mod package;
pub mod package_source;
pub mod plan;
pub mod restore_job;
pub mod scheduling_class;
pub mod tenant_gateway;
pub mod workload;
pub mod workload_monitor;

pub use application_definition::{ApplicationDefinition, ApplicationDefinitionSpec};
pub use backup::{Backup, BackupSpec, BackupStatus};
pub use backup_class::{BackupClass, BackupClassSpec, BackupClassStatus};
pub use backup_job::{BackupJob, BackupJobSpec, BackupJobStatus};
pub use package::{Package, PackageSpec, PackageStatus};
pub use package_source::{PackageSource, PackageSourceSpec, PackageSourceStatus};
pub use plan::{Plan, PlanSpec, PlanStatus};
pub use restore_job::{RestoreJob, RestoreJobSpec, RestoreJobStatus};
pub use scheduling_class::{SchedulingClass, SchedulingClassSpec};
pub use tenant_gateway::{TenantGateway, TenantGatewaySpec, TenantGatewayStatus};
pub use workload::{Workload, WorkloadStatus};
pub use workload_monitor::{WorkloadMonitor, WorkloadMonitorSpec, WorkloadMonitorStatus};

mod shared;
pub use shared::*;

/// Each kind's `apiVersion`, kind and plural, and the schema of its object.
#[rustfmt::skip]
pub(super) static SCHEMAS: &[([&str; 3], &str)] = &[
    (["cozystack.io/v1alpha1", "ApplicationDefinition", "applicationdefinitions"], include_str!("schemas/application_definition.json")),
    (["backups.cozystack.io/v1alpha1", "Backup", "backups"], include_str!("schemas/backup.json")),
    (["backups.cozystack.io/v1alpha1", "BackupClass", "backupclasses"], include_str!("schemas/backup_class.json")),
    (["backups.cozystack.io/v1alpha1", "BackupJob", "backupjobs"], include_str!("schemas/backup_job.json")),
    (["cozystack.io/v1alpha1", "Package", "packages"], include_str!("schemas/package.json")),
    (["cozystack.io/v1alpha1", "PackageSource", "packagesources"], include_str!("schemas/package_source.json")),
    (["backups.cozystack.io/v1alpha1", "Plan", "plans"], include_str!("schemas/plan.json")),
    (["backups.cozystack.io/v1alpha1", "RestoreJob", "restorejobs"], include_str!("schemas/restore_job.json")),
    (["cozystack.io/v1alpha1", "SchedulingClass", "schedulingclasses"], include_str!("schemas/scheduling_class.json")),
    (["gateway.cozystack.io/v1alpha1", "TenantGateway", "tenantgateways"], include_str!("schemas/tenant_gateway.json")),
    (["cozystack.io/v1alpha1", "Workload", "workloads"], include_str!("schemas/workload.json")),
    (["cozystack.io/v1alpha1", "WorkloadMonitor", "workloadmonitors"], include_str!("schemas/workload_monitor.json")),
];
