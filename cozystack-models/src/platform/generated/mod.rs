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
