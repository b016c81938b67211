use std::collections::{HashMap, HashSet};

use cozystack_models::{Application, DynamicApp, names};
use cozystack_schema::{Catalog, Quantity};
use serde_json::Value;

/// A namespace, then a name. Objects with no namespace share the empty one.
type Place<'a> = (&'a str, String);

/// A set over what exists, indexed so that every question about it takes constant time.
pub(crate) struct Neighbours<'a> {
    pub(super) catalog: &'a Catalog,
    existing: HashMap<[&'a str; 3], &'a DynamicApp>,
    /// The first of the set with each identity, or else the one that exists.
    current: HashMap<[&'a str; 3], &'a DynamicApp>,
    /// Those that exist, and that the set does not replace.
    untouched: HashSet<[&'a str; 3]>,
    by_release: HashMap<Place<'a>, &'a DynamicApp>,
    /// Each `<cluster>-<group>`, with its cluster.
    node_groups: HashMap<Place<'a>, &'a DynamicApp>,
    /// Each subnet's name, with its VPC.
    subnets: HashMap<Place<'a>, &'a DynamicApp>,
    /// The first cluster of each name, in any namespace.
    clusters: HashMap<&'a str, &'a DynamicApp>,
    namespaces_with_clusters: HashSet<&'a str>,
    /// Each tenant, by the namespace that it makes.
    tenants: HashMap<String, &'a DynamicApp>,
    /// What the tenants in a namespace declare of each resource, together.
    quota_totals: HashMap<(&'a str, &'a str), f64>,
}

fn identity(app: &DynamicApp) -> [&str; 3] {
    [app.kind(), namespace(app), app.name()]
}

fn namespace(app: &DynamicApp) -> &str {
    app.namespace().unwrap_or_default()
}

pub(super) fn quota(value: &Value) -> Option<f64> {
    Quantity::from_json(value)?.to_f64()
}

/// The `<cluster>-<group>` of each of a cluster's groups, the implicit `md0` included.
pub(super) fn node_group_names(cluster: &DynamicApp) -> Vec<(&str, String)> {
    let groups = cluster.spec["nodeGroups"].as_object().into_iter().flatten();
    let mut keys: Vec<_> = groups
        .filter(|(_, group)| !group.is_null())
        .map(|(key, _)| key.as_str())
        .collect();
    if keys.is_empty() {
        keys.push("md0");
    }
    keys.into_iter()
        .map(|key| (key, format!("{}-{key}", cluster.name())))
        .collect()
}

impl<'a> Neighbours<'a> {
    pub(crate) fn new(
        catalog: &'a Catalog,
        set: &'a [DynamicApp],
        existing: &'a [DynamicApp],
    ) -> Self {
        let by_identity = |app| (identity(app), app);
        let mut untouched: HashSet<_> = existing.iter().map(identity).collect();
        if !untouched.is_empty() {
            for app in set {
                untouched.remove(&identity(app));
            }
        }
        let mut all = Self {
            catalog,
            existing: existing.iter().map(by_identity).collect(),
            current: existing
                .iter()
                .chain(set.iter().rev())
                .map(by_identity)
                .collect(),
            untouched,
            by_release: HashMap::with_capacity(existing.len() + set.len()),
            node_groups: HashMap::new(),
            subnets: HashMap::new(),
            clusters: HashMap::new(),
            namespaces_with_clusters: HashSet::new(),
            tenants: HashMap::new(),
            quota_totals: HashMap::new(),
        };
        for app in existing.iter().chain(set) {
            if let Some(definition) = catalog.get(app.kind()) {
                all.by_release
                    .entry((namespace(app), definition.release_name(app.name())))
                    .or_insert(app);
            }
            all.index(app);
        }
        all
    }

    fn index(&mut self, app: &'a DynamicApp) {
        let home = namespace(app);
        match app.kind() {
            "Kubernetes" if self.counts(app) => {
                self.clusters.entry(app.name()).or_insert(app);
                self.namespaces_with_clusters.insert(home);
                self.node_groups.extend(
                    node_group_names(app)
                        .into_iter()
                        .map(|(_, name)| ((home, name), app)),
                );
            }
            "VirtualPrivateCloud" if self.counts(app) => {
                let subnets = app.spec["subnets"].as_array().into_iter().flatten();
                let names = subnets.filter_map(|subnet| subnet["name"].as_str());
                self.subnets
                    .extend(names.map(|name| ((home, name.to_owned()), app)));
            }
            "Tenant" if self.counts(app) => {
                let own = names::tenant_namespace(home, app.name()).ok();
                if own.as_deref() != Some(home) {
                    for (resource, amount) in
                        app.spec["resourceQuotas"].as_object().into_iter().flatten()
                    {
                        *self.quota_totals.entry((home, resource)).or_default() +=
                            quota(amount).unwrap_or(0.0);
                    }
                }
                self.tenants.extend(own.map(|own| (own, app)));
            }
            _ => {}
        }
    }

    /// Whether this very object stands for its identity: it is neither replaced nor a duplicate.
    pub(super) fn counts(&self, app: &DynamicApp) -> bool {
        self.find(app.kind(), app, app.name())
            .is_some_and(|current| std::ptr::eq(current, app))
    }

    pub(crate) fn replaced_by(&self, app: &DynamicApp) -> Option<&'a DynamicApp> {
        self.existing.get(&identity(app)).copied()
    }

    pub(super) fn is_written(&self, app: &DynamicApp) -> bool {
        !self.untouched.contains(&identity(app))
    }

    /// An object in the same namespace as another.
    pub(super) fn find(
        &self,
        kind: &str,
        beside: &DynamicApp,
        name: &str,
    ) -> Option<&'a DynamicApp> {
        self.current.get(&[kind, namespace(beside), name]).copied()
    }

    pub(super) fn release_holder(
        &self,
        beside: &DynamicApp,
        release: String,
    ) -> Option<&'a DynamicApp> {
        self.by_release.get(&(namespace(beside), release)).copied()
    }

    pub(super) fn cluster_with_group_named_like(
        &self,
        pool: &DynamicApp,
    ) -> Option<&'a DynamicApp> {
        self.node_groups
            .get(&(namespace(pool), pool.name().to_owned()))
            .copied()
    }

    pub(super) fn vpc_with_subnet(
        &self,
        beside: &DynamicApp,
        subnet: &str,
    ) -> Option<&'a DynamicApp> {
        self.subnets
            .get(&(namespace(beside), subnet.to_owned()))
            .copied()
    }

    pub(super) fn first_cluster_named(&self, name: &str) -> Option<&'a DynamicApp> {
        self.clusters.get(name).copied()
    }

    pub(super) fn has_clusters_beside(&self, app: &DynamicApp) -> bool {
        self.namespaces_with_clusters.contains(namespace(app))
    }

    pub(super) fn tenant_above(&self, app: &DynamicApp) -> Option<&'a DynamicApp> {
        self.tenants
            .get(app.namespace()?)
            .copied()
            .filter(|parent| identity(parent) != identity(app))
    }

    pub(super) fn quota_total(&self, tenant: &DynamicApp, resource: &str) -> f64 {
        self.quota_totals
            .get(&(namespace(tenant), resource))
            .copied()
            .unwrap_or_default()
    }
}
