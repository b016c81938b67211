//! The store's tables that the simulator itself reads or writes, as `plural.group`.

pub(crate) const CONFIG_MAPS: &str = "configmaps.";
pub(crate) const NAMESPACES: &str = "namespaces.";
pub(crate) const SECRETS: &str = "secrets.";
pub(crate) const SERVICES: &str = "services.";
pub(crate) const ENDPOINT_SLICES: &str = "endpointslices.discovery.k8s.io";
pub(crate) const RELEASES: &str = "helmreleases.helm.toolkit.fluxcd.io";
pub(crate) const DEFINITIONS: &str = "applicationdefinitions.cozystack.io";
pub(crate) const WORKLOAD_MONITORS: &str = "workloadmonitors.cozystack.io";
pub(crate) const OPTIONS: &str = "options.core.cozystack.io";
pub(crate) const BACKUPS: &str = "backups.backups.cozystack.io";
pub(crate) const BACKUP_CLASSES: &str = "backupclasses.backups.cozystack.io";
pub(crate) const BACKUP_JOBS: &str = "backupjobs.backups.cozystack.io";
pub(crate) const RESTORE_JOBS: &str = "restorejobs.backups.cozystack.io";
pub(crate) const PLANS: &str = "plans.backups.cozystack.io";
pub(crate) const EVENTS: &str = "events.";
pub(crate) const STORAGE_CLASSES: &str = "storageclasses.storage.k8s.io";
pub(crate) const PODS: &str = "pods.";
pub(crate) const QUOTAS: &str = "resourcequotas.";
pub(crate) const WORKLOADS: &str = "workloads.cozystack.io";
pub(crate) const VIRTUAL_MACHINES: &str = "virtualmachines.kubevirt.io";
