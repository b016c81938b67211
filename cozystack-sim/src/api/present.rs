//! What a read answers for a stored object.

use cozystack_schema::Definition;
use serde_json::{Map, Value, json};

use super::{resource::Resource, view::View};
use crate::{
    charts,
    state::{
        labels::{KEY_PREFIX, NAME_LABEL, TENANT_MODULE_LABEL, TENANT_RESOURCE_LABEL},
        object::text,
        status::{RECONCILING, WORKLOADS_READY},
        tenancy::namespace_of_tenant,
    },
};

impl Resource {
    /// What a read answers for a stored object that the view includes.
    pub(crate) fn present(&self, stored: &Value) -> Value {
        let mut shown = match &self.view {
            View::Plain => return stored.clone(),
            View::Application(definition) => application(definition, stored),
            View::HelmRelease => without_condition(stored.clone(), WORKLOADS_READY),
            View::TenantNamespace => json!({"metadata": metadata(stored)}),
            View::TenantModule => {
                let module = json!({"metadata": metadata(stored), "status": status(stored)});
                without_condition(module, WORKLOADS_READY)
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

/// What the server copies from a HelmRelease's status. It tells no generation.
fn status(release: &Value) -> Value {
    let (stored, mut status) = (&release["status"], json!({}));
    if let Some(version) = stored.get("lastAttemptedRevision") {
        status["version"] = version.clone();
    }
    let conditions = stored["conditions"].as_array().into_iter().flatten();
    let mut conditions: Vec<_> = conditions
        .filter(|it| it["type"] != RECONCILING)
        .cloned()
        .collect();
    for condition in conditions.iter_mut().filter_map(Value::as_object_mut) {
        condition.remove("observedGeneration");
    }
    if !conditions.is_empty() {
        status["conditions"] = conditions.into();
    }
    status
}

fn without_condition(mut object: Value, kind: &str) -> Value {
    if let Some(Value::Array(conditions)) = object.pointer_mut("/status/conditions") {
        conditions.retain(|condition| condition["type"] != kind);
    }
    object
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
    if let Some(spec) = shown["spec"].as_object_mut() {
        spec.retain(|key, _| !key.starts_with('_'));
    }
    shown["metadata"] = metadata;
    shown["status"] = status;
    shown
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
