//! The resources that are served.

use std::{collections::BTreeMap, sync::Arc};

use cozystack_models::{GROUP, VERSION};
use cozystack_schema::Catalog;
use kube::core::ApiResource;

use super::{
    refusal::Refusal,
    route::{Target, Verb},
    view::View,
};
use crate::{
    cause::Cause,
    state::tables::{EVENTS, NAMESPACES, RELEASES, SECRETS},
};

pub(crate) const CORE_GROUP: &str = "core.cozystack.io";
pub(crate) const SDN_GROUP: &str = "sdn.cozystack.io";
pub(crate) const BACKUPS_GROUP: &str = "backups.cozystack.io";
pub(crate) const KUBEVIRT_GROUP: &str = "kubevirt.io";
pub(crate) const POWER_GROUP: &str = "subresources.kubevirt.io";
pub(crate) const HELM_GROUP: &str = "helm.toolkit.fluxcd.io";

/// The groups that the simulator keeps for itself when it has a fallback.
pub(crate) fn is_cozystack_group(group: &str) -> bool {
    [
        GROUP,
        CORE_GROUP,
        SDN_GROUP,
        BACKUPS_GROUP,
        HELM_GROUP,
        KUBEVIRT_GROUP,
        POWER_GROUP,
        "cozystack.io",
    ]
    .contains(&group)
}

pub(crate) struct Resource {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) kind: String,
    pub(crate) plural: String,
    pub(crate) namespaced: bool,
    pub(crate) writable: bool,
    pub(crate) has_status: bool,
    /// The table of the store that [`Resource::view`] reads.
    pub(crate) table: String,
    pub(crate) view: View,
}

impl Resource {
    fn new(group: &str, version: &str, kind: &str, plural: &str) -> Self {
        Self {
            group: group.to_owned(),
            version: version.to_owned(),
            kind: kind.to_owned(),
            plural: plural.to_owned(),
            namespaced: true,
            writable: true,
            has_status: false,
            table: format!("{plural}.{group}"),
            view: View::Plain,
        }
    }

    pub(crate) fn custom(api: &ApiResource, namespaced: bool) -> Self {
        let resource = Self::new(&api.group, &api.version, &api.kind, &api.plural);
        Self {
            namespaced,
            ..resource.with_status()
        }
    }

    fn cluster_scoped(self) -> Self {
        Self {
            namespaced: false,
            ..self
        }
    }

    fn read_only(self) -> Self {
        Self {
            writable: false,
            ..self
        }
    }

    fn with_status(self) -> Self {
        Self {
            has_status: true,
            ..self
        }
    }

    fn showing(self, table: &str, view: View) -> Self {
        Self {
            table: table.to_owned(),
            view,
            ..self
        }
    }

    pub(crate) fn api_version(&self) -> String {
        match self.group.as_str() {
            "" => self.version.clone(),
            group => format!("{group}/{}", self.version),
        }
    }

    /// Whether Cozystack's own server answers for it, with its quirks, and not kube-apiserver.
    pub(crate) fn is_aggregated(&self) -> bool {
        [GROUP, CORE_GROUP, SDN_GROUP].contains(&self.group.as_str())
    }

    /// Whether a field selector may name this field. Only the limits that matter here are imitated.
    pub(crate) fn selects_by(&self, field: &str) -> bool {
        let is_of_subject = |part| {
            [
                "apiVersion",
                "fieldPath",
                "kind",
                "name",
                "namespace",
                "resourceVersion",
                "uid",
            ]
            .contains(&part)
        };
        match field {
            "metadata.name" | "metadata.namespace" => true,
            _ if self.table != EVENTS => !self.is_aggregated(),
            "reason" | "reportingComponent" | "type" => true,
            _ => field
                .strip_prefix("involvedObject.")
                .is_some_and(is_of_subject),
        }
    }

    pub(crate) fn verbs(&self) -> Vec<&'static str> {
        let verbs = Verb::all().filter(|verb| self.writable || verb.reads());
        verbs.map(Verb::as_str).collect()
    }

    pub(crate) fn invalid(&self, name: &str, cause: &Cause) -> Refusal {
        Refusal::invalid(&self.group, &self.kind, name, cause)
    }

    pub(crate) fn not_found(&self, name: &str) -> Refusal {
        Refusal::not_found(&self.group, &self.plural, name)
    }
}

/// By group and plural.
pub(crate) struct Registry(BTreeMap<(String, String), Arc<Resource>>);

impl Registry {
    pub(crate) fn standard() -> Self {
        let kubernetes = |group, kind, plural| Resource::new(group, "v1", kind, plural);
        let cozystack = |group, kind, plural| Resource::new(group, VERSION, kind, plural);
        let mut registry = Self(BTreeMap::new());
        for resource in [
            kubernetes("", "ConfigMap", "configmaps"),
            kubernetes("", "Event", "events"),
            kubernetes("", "Namespace", "namespaces")
                .cluster_scoped()
                .with_status(),
            kubernetes("", "Pod", "pods").with_status(),
            kubernetes("", "ResourceQuota", "resourcequotas").with_status(),
            kubernetes("", "Secret", "secrets"),
            kubernetes("", "Service", "services").with_status(),
            kubernetes("coordination.k8s.io", "Lease", "leases"),
            kubernetes("discovery.k8s.io", "EndpointSlice", "endpointslices"),
            kubernetes("events.k8s.io", "Event", "events"),
            kubernetes("storage.k8s.io", "StorageClass", "storageclasses").cluster_scoped(),
            kubernetes(KUBEVIRT_GROUP, "VirtualMachine", "virtualmachines").read_only(),
            Resource::new(HELM_GROUP, "v2", "HelmRelease", "helmreleases")
                .showing(RELEASES, View::HelmRelease),
            cozystack(
                "cozystack.io",
                "ApplicationDefinition",
                "applicationdefinitions",
            )
            .cluster_scoped()
            .read_only(),
            cozystack("cozystack.io", "Workload", "workloads"),
            cozystack("cozystack.io", "WorkloadMonitor", "workloadmonitors").with_status(),
            cozystack(CORE_GROUP, "Option", "options").read_only(),
            cozystack(CORE_GROUP, "TenantModule", "tenantmodules")
                .showing(RELEASES, View::TenantModule)
                .read_only(),
            cozystack(CORE_GROUP, "TenantNamespace", "tenantnamespaces")
                .showing(NAMESPACES, View::TenantNamespace)
                .cluster_scoped()
                .read_only(),
            cozystack(CORE_GROUP, "TenantSecret", "tenantsecrets")
                .showing(SECRETS, View::TenantSecret),
            cozystack(SDN_GROUP, "SecurityGroup", "securitygroups"),
            cozystack(BACKUPS_GROUP, "Backup", "backups"),
            cozystack(BACKUPS_GROUP, "BackupClass", "backupclasses")
                .cluster_scoped()
                .with_status(),
            cozystack(BACKUPS_GROUP, "BackupJob", "backupjobs").with_status(),
            cozystack(BACKUPS_GROUP, "Plan", "plans").with_status(),
            cozystack(BACKUPS_GROUP, "RestoreJob", "restorejobs").with_status(),
        ] {
            registry.add(resource);
        }
        registry
    }

    pub(crate) fn add(&mut self, resource: Resource) {
        let key = (resource.group.clone(), resource.plural.clone());
        self.0.insert(key, Arc::new(resource));
    }

    pub(crate) fn set_applications(&mut self, catalog: &Catalog) {
        self.0.retain(|(group, _), _| group != GROUP);
        for definition in catalog.definitions() {
            let resource = Resource::new(GROUP, VERSION, definition.kind(), definition.plural());
            self.add(resource.showing(RELEASES, View::Application(definition.clone())));
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Resource> {
        self.0.values().map(Arc::as_ref)
    }

    pub(crate) fn find(&self, target: &Target) -> Option<Arc<Resource>> {
        let resource = self.0.get(&(target.group.clone(), target.plural.clone()))?;
        let in_scope = match resource.namespaced {
            true => !target.namespace.is_empty() || target.name.is_empty(),
            false => target.namespace.is_empty(),
        };
        let has_part = match target.subresource.as_str() {
            "" => true,
            part => part == "status" && resource.has_status && target.verb != Verb::Delete,
        };
        (resource.version == target.version && in_scope && has_part).then(|| resource.clone())
    }

    pub(crate) fn of_kind(&self, api_version: &str, kind: &str) -> Option<Arc<Resource>> {
        let mut all = self.0.values();
        all.find(|each| each.kind == kind && each.api_version() == api_version)
            .cloned()
    }
}
