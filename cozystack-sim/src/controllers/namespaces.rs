//! Namespaces, with the labels that tell of their tenant.

use serde_json::{Value, json};

use super::quotas;
use crate::state::{
    NamespaceChange, State,
    object::{Key, text},
    resources::Resources,
    tables::NAMESPACES,
    tenancy::{ROOT, ROOT_HOST, is_tenant_namespace, lineage, parent_of},
};

/// The switches of a Tenant that descendants inherit.
const INHERITED: [&str; 5] = ["etcd", "gateway", "ingress", "monitoring", "seaweedfs"];

/// Creates or relabels a namespace. `tenant` is the spec of the Tenant that owns it.
pub(super) fn make_namespace(state: &mut State, name: &str, tenant: &Value) {
    let namespace = json!({
        "apiVersion": "v1", "kind": "Namespace",
        "metadata": {"name": name, "labels": namespace_labels(state, name, tenant)},
        "status": {"phase": "Active"},
    });
    let is_new = !state.has_namespace(name);
    state.upsert(NAMESPACES, namespace.clone());
    if tenant.is_object() {
        let hard = quotas::hard_limits(&tenant["resourceQuotas"]);
        quotas::declare(state, name, hard.unwrap_or_default());
    }
    if is_new {
        quotas::publish(state, name);
        tell_fallback(state, NamespaceChange::Created(namespace));
    }
}

fn namespace_labels(state: &State, name: &str, tenant: &Value) -> Value {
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
            "" => format!("{own}.{}", state.host_of(parent)).into(),
            host => host.into(),
        };
        for module in INHERITED {
            let provider = if tenant[module] == true {
                name
            } else {
                state.provider_of(parent, module)
            };
            labels[format!("namespace.cozystack.io/{module}")] = provider.into();
        }
    }
    labels
}

/// Names the namespace that provides a module, or none.
pub(super) fn set_provider(state: &mut State, name: &str, module: &str, provider: &str) {
    if let Some(mut namespace) = state.store.get(NAMESPACES, &Key::new("", name)).cloned() {
        namespace["metadata"]["labels"][format!("namespace.cozystack.io/{module}")] =
            provider.into();
        state.upsert(NAMESPACES, namespace);
    }
}

pub(super) fn delete_namespace(state: &mut State, name: &str) {
    state.store.purge(name);
    state.store.remove(NAMESPACES, &Key::new("", name));
    quotas::declare(state, name, Resources::default());
    tell_fallback(state, NamespaceChange::Deleted(name.to_owned()));
}

fn tell_fallback(state: &mut State, change: NamespaceChange) {
    if state.settings.has_fallback {
        state.namespace_changes.push(change);
    }
}
