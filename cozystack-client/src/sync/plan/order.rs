//! The order of writes. Deletions go the other way.

use std::collections::{HashMap, HashSet};

use cozystack_models::__private::any_definition;
use cozystack_schema::__private::facts;
use serde_json::Value;

use crate::sync::key::{Key, encloses};

/// Objects of one stage do not need each other, and go in parallel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stage {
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
pub(crate) struct Order<'a> {
    inventory_namespace: &'a str,
    /// The API groups whose CRDs are of the set, so that their operator may be too.
    own_groups: HashSet<String>,
    /// For each application that names another of its kind, as a cloned disk does, that other.
    sources: HashMap<Key, Key>,
}

impl Stage {
    pub(crate) fn houses_inventory(self) -> bool {
        self.tier == Tier::InventoryHome
    }
}

impl<'a> Order<'a> {
    pub(crate) fn new<'k>(
        inventory_namespace: &'a str,
        keys: impl IntoIterator<Item = &'k Key>,
    ) -> Self {
        let crds = keys.into_iter().filter(|key| key.is_crd());
        let groups = crds.filter_map(|crd| Some(crd.name.split_once('.')?.1.to_owned()));
        Self {
            inventory_namespace,
            own_groups: groups.collect(),
            sources: HashMap::new(),
        }
    }

    /// Takes in an application's references to others of its own kind.
    pub(crate) fn add_references(&mut self, key: &Key, spec: &Value) {
        let definition = any_definition(&key.kind);
        let references = definition.facts().referenced(spec);
        if let Some((.., name)) = references.iter().find(|(it, ..)| it.kind == key.kind) {
            let source = Key::new(&key.group, &key.kind, &key.namespace, name);
            self.sources.insert(key.clone(), source);
        }
    }

    pub(crate) fn stage(&self, key: &Key) -> Stage {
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
                let sources = std::iter::successors(Some(key), |it| self.sources.get(it));
                // A cycle of clones has no order, and must still end.
                sources.skip(1).take(self.sources.len()).count()
            }
        };
        Stage { tier, depth }
    }
}

fn tier_of(key: &Key) -> Tier {
    match key.group_kind() {
        ("", "Namespace") => Tier::Namespaces,
        _ if key.is_crd() => Tier::Definitions,
        _ if key.is_application() => match any_definition(&key.kind).facts().stage {
            facts::Stage::Tenant => Tier::Tenants,
            facts::Stage::Foundation => Tier::Foundations,
            facts::Stage::Storage => Tier::Storage,
            facts::Stage::Workload => Tier::Workloads,
            facts::Stage::Dependent => Tier::Dependents,
        },
        ("cozystack.io", "ApplicationDefinition")
        | ("core.cozystack.io", "TenantSecret")
        | ("rbac.authorization.k8s.io", "Role" | "ClusterRole")
        | ("", "ConfigMap" | "Secret" | "ServiceAccount" | "PersistentVolume")
        | ("", "LimitRange" | "ResourceQuota") => Tier::Foundations,
        (_, kind) if kind.ends_with("Class") => Tier::Foundations,
        ("rbac.authorization.k8s.io", _) | ("", "PersistentVolumeClaim" | "Service") => {
            Tier::Storage
        }
        ("backups.cozystack.io" | "sdn.cozystack.io", _)
        | ("admissionregistration.k8s.io" | "apiregistration.k8s.io", _) => Tier::Attachments,
        _ => Tier::Workloads,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Each row is one stage, with the inventory in `tenant-acme-dev`.
    #[test]
    fn the_stages_come_in_this_order() {
        let stages: &[&[&str]] = &[
            &["apps.cozystack.io/Tenant/tenant-root/acme"],
            &["apps.cozystack.io/Tenant/tenant-acme/dev"],
            &["/Namespace//other"],
            &["apiextensions.k8s.io/CustomResourceDefinition//widgets.own.example"],
            &["apps.cozystack.io/Tenant/tenant-acme/prod"],
            &["apps.cozystack.io/Tenant/tenant-acme-prod/eu"],
            &[
                "apps.cozystack.io/Etcd/a/etcd",
                "/Secret/a/a",
                "storage.k8s.io/StorageClass//a",
                "rbac.authorization.k8s.io/Role/a/a",
            ],
            &[
                "apps.cozystack.io/Bucket/a/a",
                "apps.cozystack.io/VMDisk/a/golden",
                "/Service/a/a",
                "rbac.authorization.k8s.io/RoleBinding/a/a",
            ],
            &["apps.cozystack.io/VMDisk/a/clone"],
            &[
                "apps.cozystack.io/Postgres/a/a",
                "apps.cozystack.io/ThirdParty/a/a",
                "apps/Deployment/a/a",
                "foreign.example/Widget/a/a",
            ],
            &["apps.cozystack.io/VMInstance/a/a", "own.example/Widget/a/a"],
            &[
                "backups.cozystack.io/Plan/a/a",
                "admissionregistration.k8s.io/ValidatingWebhookConfiguration//a",
            ],
        ];
        let key = |text: &&str| Key::parse(text);
        let keys = Vec::from_iter(stages.concat().iter().map(key));
        let mut order = Order::new("tenant-acme-dev", &keys);
        let clone = Key::parse("apps.cozystack.io/VMDisk/a/clone");
        order.add_references(&clone, &json!({"source": {"disk": {"name": "golden"}}}));
        let mut earlier = None;
        for row in stages {
            let stage = order.stage(&key(&row[0]));
            assert!(earlier < Some(stage), "{row:?}");
            assert!(
                row.iter().all(|it| order.stage(&key(it)) == stage),
                "{row:?}"
            );
            earlier = Some(stage);
        }
    }

    #[test]
    fn a_tenant_encloses_those_below_it_and_a_namespace_only_itself() {
        for (outer, inner, expected) in [
            ("tenant-a", "tenant-a", true),
            ("tenant-a", "tenant-a-b", true),
            ("tenant-a", "tenant-ab", false),
            ("tenant-root", "tenant-a", true),
            ("shop", "shop-dev", false),
        ] {
            assert_eq!(encloses(outer, inner), expected, "{outer} {inner}");
        }
    }
}
