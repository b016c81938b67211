//! How metadata is decoded, shown, imported and flattened.

use std::collections::BTreeMap;

use cozystack_schema::{
    __private::{MASK, hints_at_a_secret},
    Path,
};
use kube::core::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    DecodeError,
    wire::{as_json, kind_of},
};

/// The annotation in which the client records its last write.
pub const LAST_WRITE_ANNOTATION: &str = "sdk.cozystack.io/last-write";
/// The label that the client puts on every write, since the server mishandles concurrent writes of
/// objects that have none.
pub const MANAGED_LABEL: &str = "sdk.cozystack.io/managed";
/// kubectl's copy of the whole object, secrets included.
pub const LAST_APPLIED_ANNOTATION: &str = "kubectl.kubernetes.io/last-applied-configuration";

type Entries = Option<BTreeMap<String, String>>;

pub(crate) fn decode(json: &Value) -> Result<ObjectMeta, DecodeError> {
    if json.is_null() {
        return Ok(ObjectMeta::default());
    }
    ObjectMeta::deserialize(json).or_else(|_| {
        let json = with_nulls_emptied(json.clone());
        ObjectMeta::deserialize(&json).map_err(|_| locate_fault(&json))
    })
}

/// kubectl and the server read a label or an annotation that has no value as `""`.
fn with_nulls_emptied(mut json: Value) -> Value {
    for key in ["labels", "annotations"] {
        let entries = json.get_mut(key).and_then(Value::as_object_mut);
        for (_, value) in entries.into_iter().flatten() {
            if value.is_null() {
                *value = "".into();
            }
        }
    }
    json
}

/// serde's message would quote the value and name no path.
fn locate_fault(json: &Value) -> DecodeError {
    let at = Path::root().key("metadata");
    let is_faulty = |(key, value): &(&String, &Value)| {
        ObjectMeta::deserialize(Value::from_iter([(key.as_str(), (*value).clone())])).is_err()
    };
    let Some((key, value)) = json.as_object().into_iter().flatten().find(is_faulty) else {
        return DecodeError::new(at, "an object", kind_of(json));
    };
    let entry = value
        .as_object()
        .into_iter()
        .flatten()
        .find(|(_, entry)| !entry.is_string());
    match (key.as_str(), entry) {
        ("labels" | "annotations", Some((name, entry))) => DecodeError::new(
            at.key(key).key(name),
            "a string (put it in quotes)",
            kind_of(entry),
        ),
        ("labels" | "annotations", None) => {
            DecodeError::new(at.key(key), "an object", kind_of(value))
        }
        ("name" | "namespace" | "uid" | "resourceVersion", _) => {
            DecodeError::new(at.key(key), "a string (put it in quotes)", kind_of(value))
        }
        _ => DecodeError::new(at.key(key), "what Kubernetes defines there", kind_of(value)),
    }
}

/// For `Debug`: only what is set, and without secrets or any tool's record of the spec.
pub(crate) fn masked(metadata: &ObjectMeta) -> impl std::fmt::Debug + use<> {
    let mut json = serde_json::to_value(metadata).unwrap_or_default();
    let annotations = json.get_mut("annotations").and_then(Value::as_object_mut);
    for (key, value) in annotations.into_iter().flatten() {
        if [LAST_APPLIED_ANNOTATION, LAST_WRITE_ANNOTATION].contains(&key.as_str())
            || hints_at_a_secret(key)
        {
            *value = MASK.into();
        }
    }
    as_json(json)
}

/// What a person would have written: no server fields and no tool's bookkeeping.
pub(crate) fn import(observed: &ObjectMeta) -> ObjectMeta {
    let without = |entries: &Entries, keys: &[&str]| {
        let mut entries = entries.clone()?;
        entries.retain(|key, _| !keys.contains(&key.as_str()));
        Some(entries).filter(|entries| !entries.is_empty())
    };
    ObjectMeta {
        name: observed.name.clone(),
        namespace: observed.namespace.clone(),
        labels: without(&observed.labels, &[MANAGED_LABEL]),
        annotations: without(
            &observed.annotations,
            &[LAST_WRITE_ANNOTATION, LAST_APPLIED_ANNOTATION],
        ),
        ..ObjectMeta::default()
    }
}

/// The configured labels and annotations as they now stand. Other tools' are no drift.
pub(crate) fn flatten(observed: &ObjectMeta, configured: &ObjectMeta) -> ObjectMeta {
    let current = |configured: &Entries, observed: &Entries| {
        let value_of = |key: &String| Some((key.clone(), observed.as_ref()?.get(key)?.clone()));
        configured
            .as_ref()
            .map(|entries| entries.keys().filter_map(value_of).collect())
    };
    ObjectMeta {
        labels: current(&configured.labels, &observed.labels),
        annotations: current(&configured.annotations, &observed.annotations),
        ..configured.clone()
    }
}
