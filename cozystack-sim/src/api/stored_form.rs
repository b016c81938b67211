//! What the server makes of an ordinary object before it stores it.

use base64::prelude::{BASE64_STANDARD, Engine};
use cozystack_models::GROUP;
use serde_json::{Value, json};

use super::{
    refusal::Refusal,
    resource::{Resource, SDN_GROUP},
    syntax,
    view::View,
};
use crate::{
    cause::Cause,
    state::{
        labels::TENANT_RESOURCE_LABEL,
        object::{Key, text},
        tables::{NAMESPACES, SECRETS},
    },
};

/// The members of `metadata` that only the server sets.
pub(super) const SERVER_FIELDS: [&str; 5] = [
    "uid",
    "creationTimestamp",
    "deletionTimestamp",
    "generation",
    "resourceVersion",
];

/// A TenantSecret's `stringData` is base64 on a read, and must not be encoded again.
pub(super) fn without_string_data(mut shown: Value) -> Value {
    copy_member(&Value::Null, &mut shown, "stringData");
    shown
}

/// A TenantSecret's update only adds labels and annotations, keeps the data if it brings none, and
/// checks no version.
pub(super) fn merged_into_secret(secret: &Value, sent: &Value) -> Value {
    let mut merged = secret.clone();
    for field in ["labels", "annotations"] {
        for (key, value) in sent["metadata"][field].as_object().into_iter().flatten() {
            merged["metadata"][field][key] = value.clone();
        }
    }
    let is_given = |field: &&str| sent[field].as_object().is_some_and(|it| !it.is_empty());
    if let Some(field) = ["data", "stringData"].into_iter().find(is_given) {
        copy_member(&Value::Null, &mut merged, "data");
        copy_member(sent, &mut merged, field);
    }
    copy_member(sent, &mut merged, "type");
    merged
}

pub(super) fn replaced(resource: &Resource, old: &Value, mut new: Value) -> Result<Value, Refusal> {
    if resource.has_status {
        copy_member(old, &mut new, "status");
    }
    prepare(resource, &mut new)?;
    SERVER_FIELDS
        .iter()
        .for_each(|field| copy_member(&old["metadata"], &mut new["metadata"], field));
    if let Some(generation) = old["metadata"]["generation"].as_u64()
        && old["spec"] != new["spec"]
    {
        new["metadata"]["generation"] = (generation + 1).into();
    }
    Ok(new)
}

/// Makes a member of `to` what it is in `from`, absent included.
pub(super) fn copy_member(from: &Value, to: &mut Value, key: &str) {
    if let Some(members) = to.as_object_mut() {
        match from.get(key) {
            Some(value) => members.insert(key.to_owned(), value.clone()),
            None => members.remove(key),
        };
    }
}

pub(super) fn has_finalizers(object: &Value) -> bool {
    object["metadata"]["finalizers"].get(0).is_some()
}

/// Checks the metadata, and gives the object its stored form.
pub(super) fn prepare(resource: &Resource, object: &mut Value) -> Result<(), Refusal> {
    let name = Key::of(object).name;
    let checked = match name.as_str() {
        "" => Err(Cause::name_required()),
        name if syntax::is_subdomain(name) => syntax::check_metadata(&object["metadata"]),
        name => Err(Cause::invalid(
            "metadata.name",
            name,
            "must be a lowercase DNS subdomain",
        )),
    };
    checked.map_err(|cause| resource.invalid(&name, &cause))?;
    if matches!(resource.view, View::TenantSecret) {
        let labels = json!({TENANT_RESOURCE_LABEL: "true"});
        json_patch::merge(
            object,
            &json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"labels": labels}}),
        );
    }
    match resource.table.as_str() {
        SECRETS => encode_string_data(object),
        NAMESPACES => {
            let labels = json!({"kubernetes.io/metadata.name": name});
            json_patch::merge(
                object,
                &json!({"metadata": {"labels": labels}, "status": {"phase": "Active"}}),
            );
        }
        _ if resource.group == SDN_GROUP => object
            .get_mut("spec")
            .into_iter()
            .for_each(default_api_groups),
        _ => {}
    }
    Ok(())
}

fn encode_string_data(secret: &mut Value) {
    let mut change =
        json!({"stringData": null, "type": secret["type"].as_str().unwrap_or("Opaque")});
    for (key, value) in secret["stringData"].as_object().into_iter().flatten() {
        change["data"][key] = BASE64_STANDARD.encode(text(value)).into();
    }
    json_patch::merge(secret, &change);
}

/// A security group's references to applications get their group filled in.
fn default_api_groups(value: &mut Value) {
    match value {
        Value::Object(reference) if reference.contains_key("kind") => {
            reference.entry("apiGroup").or_insert(GROUP.into());
        }
        Value::Object(members) => members.values_mut().for_each(default_api_groups),
        Value::Array(items) => items.iter_mut().for_each(default_api_groups),
        _ => {}
    }
}
