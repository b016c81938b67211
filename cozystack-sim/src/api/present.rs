//! What a read answers for a stored object.

use cozystack_schema::Definition;
use serde_json::{Map, Value, json};

use super::{resource::Resource, view::View};
use crate::{
    charts,
    state::{
        labels::{KEY_PREFIX, NAME_LABEL, TENANT_MODULE_LABEL, TENANT_RESOURCE_LABEL},
        object::text,
        tenancy::namespace_of_tenant,
    },
};

impl Resource {
    /// What a read answers for a stored object that the view includes.
    pub(crate) fn present(&self, stored: &Value) -> Value {
        let mut shown = match &self.view {
            View::Plain => return stored.clone(),
            View::Application(definition) => application(definition, stored),
            View::HelmRelease => without_workloads(stored.clone()),
            View::TenantNamespace => json!({"metadata": metadata(stored)}),
            View::TenantModule => {
                without_workloads(json!({"metadata": metadata(stored), "status": status(stored)}))
            }
            View::TenantSecret => tenant_secret(stored),
        };
        shown["apiVersion"] = self.api_version().into();
        shown["kind"] = self.kind.as_str().into();
        shown
    }
}

fn metadata(stored: &Value) -> Value {
    let mut metadata = stored["metadata"].as_object().cloned().unwrap_or_default();
    metadata.remove("finalizers");
    metadata.remove("generation");
    if let Some(Value::Object(labels)) = metadata.get_mut("labels") {
        labels.remove(TENANT_RESOURCE_LABEL);
        labels.remove(TENANT_MODULE_LABEL);
    }
    metadata.into()
}

fn status(release: &Value) -> Value {
    let mut status = release["status"].clone();
    if let Some(status) = status.as_object_mut()
        && let Some(version) = status.remove("lastAttemptedRevision")
    {
        status.insert("version".into(), version);
    }
    status
}

fn application(definition: &Definition, release: &Value) -> Value {
    let mut metadata = metadata(release);
    let name = text(&release["metadata"]["labels"][NAME_LABEL]);
    metadata["name"] = name.into();
    for field in ["labels", "annotations"] {
        let stored = metadata.as_object_mut().and_then(|all| all.remove(field));
        let own: Map<_, _> = (stored.iter().filter_map(Value::as_object).flatten())
            .filter_map(|(key, value)| Some((key.strip_prefix(KEY_PREFIX)?.into(), value.clone())))
            .collect();
        if !own.is_empty() {
            metadata[field] = own.into();
        }
    }
    let mut status = status(release);
    if charts::of(definition.kind()).makes_namespace {
        status["namespace"] = namespace_of_tenant(text(&metadata["namespace"]), name).into();
    }
    let mut shown = json!({});
    shown["spec"] = definition.serve(&release["spec"]["values"]);
    shown["metadata"] = metadata;
    shown["status"] = status;
    shown
}

/// `WorkloadsReady` is kept with the release here, but only an application shows it.
fn without_workloads(mut release: Value) -> Value {
    if let Some(Value::Array(conditions)) = release.pointer_mut("/status/conditions") {
        conditions.retain(|condition| condition["type"] != "WorkloadsReady");
    }
    release
}

fn tenant_secret(secret: &Value) -> Value {
    let mut shown = json!({"metadata": metadata(secret), "type": secret["type"]});
    if let Some(data) = secret.get("data") {
        shown["data"] = data.clone();
        // Not a slip: the real server repeats the base64 here.
        shown["stringData"] = data.clone();
    }
    shown
}
