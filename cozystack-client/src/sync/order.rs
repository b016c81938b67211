//! The order of writes. Deletions go the other way.

use std::collections::{HashMap, HashSet};

use cozystack_models::GROUP;
use serde_json::Value;

use super::key::Key;

/// Objects of one stage do not need each other, and go in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stage {
    tier: Tier,
    depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    /// The Namespace or the Tenants without which the inventory has no place.
    InventoryHome,
    Namespaces,
    Definitions,
    Tenants,
    /// What others name, and what names nothing itself.
    Foundations,
    Storage,
    Workloads,
    /// What needs a workload until it is gone: machines their cluster, custom objects their operator.
    Dependents,
    /// What names applications, and what would intercept the writes before it.
    Attachments,
}

/// Gives each object its stage.
pub(super) struct Order<'a> {
    inventory_namespace: &'a str,
    /// The API groups whose CRDs are of the set, so that their operator may be too.
    own_groups: HashSet<String>,
    /// For each VMDisk that is a clone, the disk that it is cloned from.
    clone_sources: HashMap<Key, Key>,
}

impl Stage {
    pub(super) fn houses_inventory(self) -> bool {
        self.tier == Tier::InventoryHome
    }
}

impl<'a> Order<'a> {
    pub(super) fn new<'k>(
        inventory_namespace: &'a str,
        keys: impl IntoIterator<Item = &'k Key>,
    ) -> Self {
        let crds = keys.into_iter().filter(|key| key.is_crd());
        let groups = crds.filter_map(|crd| Some(crd.name.split_once('.')?.1.to_owned()));
        Self {
            inventory_namespace,
            own_groups: groups.collect(),
            clone_sources: HashMap::new(),
        }
    }

    /// Takes in an application's references to others of its own kind.
    pub(super) fn note(&mut self, key: &Key, spec: &Value) {
        if let ("VMDisk", Some(source)) = (&*key.kind, spec["source"]["disk"]["name"].as_str()) {
            let source = Key::new(&key.group, &key.kind, &key.namespace, source);
            self.clone_sources.insert(key.clone(), source);
        }
    }

    pub(super) fn stage(&self, key: &Key) -> Stage {
        let made = key.makes_namespace();
        let tier = match &made {
            Some(made) if encloses(made, self.inventory_namespace) => Tier::InventoryHome,
            _ => match tier_of(key) {
                Tier::Workloads if self.own_groups.contains(&key.group) => Tier::Dependents,
                tier => tier,
            },
        };
        let depth = match made {
            Some(made) if key.is_tenant() => made.matches('-').count(),
            _ => {
                let sources = std::iter::successors(Some(key), |it| self.clone_sources.get(it));
                // A cycle of clones has no order, and must still end.
                sources.skip(1).take(self.clone_sources.len()).count()
            }
        };
        Stage { tier, depth }
    }
}

/// Whether `inner` is this namespace, or that of a tenant below it.
pub(super) fn encloses(namespace: &str, inner: &str) -> bool {
    let stem = match namespace {
        "tenant-root" => "tenant",
        _ if namespace.starts_with("tenant-") => namespace,
        _ => return namespace == inner,
    };
    let rest = inner.strip_prefix(stem);
    namespace == inner || rest.is_some_and(|rest| rest.starts_with('-'))
}

fn tier_of(key: &Key) -> Tier {
    match key.group_kind() {
        ("", "Namespace") => Tier::Namespaces,
        _ if key.is_crd() => Tier::Definitions,
        (GROUP, "Tenant") => Tier::Tenants,
        (GROUP, "Etcd" | "Ingress" | "Monitoring" | "SeaweedFS")
        | ("cozystack.io", "ApplicationDefinition")
        | ("core.cozystack.io", "TenantSecret")
        | ("rbac.authorization.k8s.io", "Role" | "ClusterRole")
        | ("", "ConfigMap" | "Secret" | "ServiceAccount" | "PersistentVolume")
        | ("", "LimitRange" | "ResourceQuota") => Tier::Foundations,
        (_, kind) if kind.ends_with("Class") => Tier::Foundations,
        (GROUP, "VirtualPrivateCloud" | "Bucket" | "VMDisk")
        | ("rbac.authorization.k8s.io", _)
        | ("", "PersistentVolumeClaim" | "Service") => Tier::Storage,
        (GROUP, "VMInstance" | "KubernetesNodes") => Tier::Dependents,
        ("backups.cozystack.io" | "sdn.cozystack.io", _)
        | ("admissionregistration.k8s.io" | "apiregistration.k8s.io", _) => Tier::Attachments,
        _ => Tier::Workloads,
    }
}
