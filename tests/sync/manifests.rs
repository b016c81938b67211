//! The objects that the tests sync.

use serde_json::{Value, json};

pub(crate) const HOME: &str = cozystack::sim::NAMESPACE;
/// Every secret in these tests begins with this, and no output may hold it.
pub(crate) const PASSWORD: &str = "hunter2hunter";
/// How Secrets spell its beginning.
pub(crate) const ENCODED: &str = "aHVudGVyMmh1bnRl";

/// An object that names no namespace. `rest` has its members beside the metadata.
pub(crate) fn object(api_version: &str, kind: &str, name: &str, mut rest: Value) -> Value {
    rest["apiVersion"] = api_version.into();
    rest["kind"] = kind.into();
    rest["metadata"]["name"] = name.into();
    rest
}

pub(crate) fn within(namespace: &str, mut object: Value) -> Value {
    object["metadata"]["namespace"] = namespace.into();
    object
}

pub(crate) fn annotated(mut object: Value, key: &str, value: &str) -> Value {
    object["metadata"]["annotations"][key] = value.into();
    object
}

pub(crate) fn app(kind: &str, name: &str, spec: Value) -> Value {
    object(cozystack::API_VERSION, kind, name, json!({"spec": spec}))
}

pub(crate) fn postgres(name: &str) -> Value {
    app(
        "Postgres",
        name,
        json!({"users": {"app": {"password": PASSWORD}}}),
    )
}

pub(crate) fn redis(name: &str, replicas: u32) -> Value {
    app("Redis", name, json!({"replicas": replicas}))
}

/// An application that stores no data.
pub(crate) fn balancer(name: &str) -> Value {
    app("TCPBalancer", name, json!({}))
}

pub(crate) fn tenant(name: &str) -> Value {
    app("Tenant", name, json!({}))
}

pub(crate) fn security_group(name: &str, cidr: &str) -> Value {
    let spec = json!({
        "attachments": [{"kind": "Postgres", "name": "orders"}],
        "ingress": [{"fromCIDR": [cidr], "fromSG": []}],
    });
    object(
        "sdn.cozystack.io/v1alpha1",
        "SecurityGroup",
        name,
        json!({"spec": spec}),
    )
}

pub(crate) fn config_map(name: &str, value: &str) -> Value {
    object("v1", "ConfigMap", name, json!({"data": {"key": value}}))
}

pub(crate) fn secret(name: &str, entries: Value) -> Value {
    object("v1", "Secret", name, json!({"stringData": entries}))
}

pub(crate) fn claim(name: &str) -> Value {
    let spec =
        json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    object("v1", "PersistentVolumeClaim", name, json!({"spec": spec}))
}

pub(crate) fn namespace(name: &str) -> Value {
    object("v1", "Namespace", name, json!({}))
}

pub(crate) fn deployment(name: &str, container: Value) -> Value {
    let labels = json!({"app": name});
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [container]}});
    let spec = json!({"selector": {"matchLabels": labels}, "template": template});
    object("apps/v1", "Deployment", name, json!({"spec": spec}))
}

/// The CRD of the kind `Widget`, whose spec has these integer fields.
pub(crate) fn widget_crd(group: &str, fields: &[&str]) -> Value {
    let integers: Value = fields
        .iter()
        .map(|it| (*it, json!({"type": "integer"})))
        .collect();
    let spec = json!({"type": "object", "properties": integers});
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    let spec = json!({
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
    });
    let (version, name) = ("apiextensions.k8s.io/v1", format!("widgets.{group}"));
    object(
        version,
        "CustomResourceDefinition",
        &name,
        json!({"spec": spec}),
    )
}

pub(crate) fn widget(group: &str, name: &str, spec: Value) -> Value {
    object(
        &format!("{group}/v1"),
        "Widget",
        name,
        json!({"spec": spec}),
    )
}
