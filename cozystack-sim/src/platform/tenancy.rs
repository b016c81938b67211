//! Namespaces, and what a Tenant's chart makes: its namespace and its modules.

use serde_json::{Value, json};

use super::release::Release;
use crate::{
    api::refusal::Refusal,
    fallback::NamespaceChange,
    store::{Key, NAMESPACES, text},
    world::World,
};

pub(crate) const ROOT: &str = "tenant-root";
const ROOT_HOST: &str = "example.org";

/// The switches of a Tenant that descendants inherit.
const INHERITED: [&str; 5] = ["etcd", "gateway", "ingress", "monitoring", "seaweedfs"];

/// The kind and name of each application that a Tenant's switch of that name brings.
const MODULES: [(&str, &str); 6] = [
    ("ComputePlane", "computeplane"),
    ("Etcd", "etcd"),
    ("Info", "info"),
    ("Ingress", "ingress"),
    ("Monitoring", "monitoring"),
    ("SeaweedFS", "seaweedfs"),
];

pub(crate) fn is_tenant_namespace(name: &str) -> bool {
    name.starts_with("tenant-")
}

pub(crate) fn namespace_of_tenant(parent: &str, name: &str) -> String {
    match parent {
        ROOT => format!("tenant-{name}"),
        _ => format!("{parent}-{name}"),
    }
}

/// The namespace of a tenant's parent, and the tenant's name.
fn parent_of(namespace: &str) -> Option<(&str, &str)> {
    match namespace.rsplit_once('-')? {
        _ if namespace == ROOT || !is_tenant_namespace(namespace) => None,
        ("tenant", name) => Some((ROOT, name)),
        split => Some(split),
    }
}

/// The namespace and name of the Tenant that owns a namespace. The root's lives in its own.
pub(crate) fn owner_of(namespace: &str) -> Option<(&str, &str)> {
    parent_of(namespace).or((namespace == ROOT).then_some((ROOT, "root")))
}

/// The namespace itself, then its ancestors.
fn lineage(namespace: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(namespace), |child| Some(parent_of(child)?.0))
}

pub(crate) fn descends_from(namespace: &str, ancestor: &str) -> bool {
    lineage(namespace).any(|each| each == ancestor)
}

impl World {
    pub(crate) fn has_namespace(&self, name: &str) -> bool {
        self.store.get(NAMESPACES, &Key::new("", name)).is_some()
    }

    /// An empty name, as of a cluster-scoped object, passes.
    pub(crate) fn require_namespace(&self, name: &str) -> Result<(), Refusal> {
        match name.is_empty() || self.has_namespace(name) {
            true => Ok(()),
            false => Err(Refusal::not_found("", "namespaces", name)),
        }
    }

    fn tenant_label(&self, namespace: &str, name: &str) -> Option<&str> {
        let namespace = self.store.get(NAMESPACES, &Key::new("", namespace))?;
        namespace["metadata"]["labels"][format!("namespace.cozystack.io/{name}")].as_str()
    }

    pub(crate) fn host_of(&self, namespace: &str) -> &str {
        self.tenant_label(namespace, "host").unwrap_or(ROOT_HOST)
    }

    /// The namespace that provides a module, or nothing. The root's namespace has no such labels;
    /// it provides etcd and the ingress.
    pub(crate) fn provider_of(&self, namespace: &str, module: &str) -> &str {
        let from_root = if ["etcd", "ingress"].contains(&module) {
            ROOT
        } else {
            ""
        };
        self.tenant_label(namespace, module).unwrap_or(from_root)
    }

    /// Creates or relabels a namespace. `tenant` is the spec of the Tenant that owns it.
    pub(super) fn make_namespace(&mut self, name: &str, tenant: &Value) {
        let namespace = json!({
            "apiVersion": "v1", "kind": "Namespace",
            "metadata": {"name": name, "labels": self.namespace_labels(name, tenant)},
            "status": {"phase": "Active"},
        });
        let is_new = !self.has_namespace(name);
        self.upsert(NAMESPACES, namespace.clone());
        if is_new {
            self.offer_options(name);
            self.tell_fallback(NamespaceChange::Created(namespace));
        }
    }

    fn namespace_labels(&self, name: &str, tenant: &Value) -> Value {
        let mut labels = json!({"kubernetes.io/metadata.name": name});
        for each in lineage(name).filter(|each| is_tenant_namespace(each)) {
            labels[format!("tenant.cozystack.io/{each}")] = "".into();
        }
        if name == ROOT {
            labels["namespace.cozystack.io/host"] = ROOT_HOST.into();
        }
        if let Some((parent, own)) = parent_of(name) {
            labels["alpha.kubevirt.io/auto-memory-limits-ratio"] = "1.0".into();
            labels["namespace.cozystack.io/host"] = match text(&tenant["host"]) {
                "" => format!("{own}.{}", self.host_of(parent)).into(),
                host => host.into(),
            };
            for module in INHERITED {
                let provider = if tenant[module] == true {
                    name
                } else {
                    self.provider_of(parent, module)
                };
                labels[format!("namespace.cozystack.io/{module}")] = provider.into();
            }
        }
        labels
    }

    /// Removes a namespace with all that it holds, nested tenants included.
    pub(crate) fn remove_namespace(&mut self, name: &str) {
        let held: Vec<_> = self.releases_in(name).map(|it| it.key.clone()).collect();
        held.iter().for_each(|key| self.uninstall(key));
        self.store.purge(name);
        self.store.remove(NAMESPACES, &Key::new("", name));
        self.tell_fallback(NamespaceChange::Deleted(name.to_owned()));
    }

    fn tell_fallback(&mut self, change: NamespaceChange) {
        if self.settings.has_fallback {
            self.namespace_changes.push(change);
        }
    }

    /// Does nothing for a release of another kind.
    pub(super) fn render_tenant(&mut self, key: &Key) {
        let tenant = &self.releases[key];
        let Some(installed) = tenant
            .installed
            .as_ref()
            .filter(|_| tenant.kind == "Tenant")
        else {
            return;
        };
        let spec = installed.values.clone();
        let namespace = namespace_of_tenant(&key.namespace, &tenant.name);
        self.make_namespace(&namespace, &spec);
        for (kind, name) in MODULES {
            let Some(definition) = self.catalog.get(kind) else {
                continue;
            };
            let module = Release::new(definition, &namespace, name, Value::Null);
            let wanted = kind == "Info" || spec[name] == true;
            match self.releases.get(&module.key) {
                None if wanted => self.seed_release(Release {
                    is_module: true,
                    ..module
                }),
                Some(present) if !wanted && present.is_module => self.uninstall(&module.key),
                _ => {}
            }
        }
    }
}
