//! Cozystack's server also answers for SecurityGroups and TenantSecrets. It would execute a dry
//! run of those too, so they are compared here and replaced whole.

use cozystack_models::GROUP;
use serde_json::{Map, Value, json};

use super::outcome::{Comparison, Outcome, Payload, Replace};
use crate::sync::{
    key::Key,
    live::{annotation, as_manifest},
};

/// The keys of the labels and annotations that the set gave, so that other tools' can stay.
pub(super) const OWN_KEYS: &str = "sdk.cozystack.io/applied-keys";

pub(super) fn dry_run(key: &Key, manifest: Value, live: Option<&Value>) -> Outcome {
    let before = live.map(|live| content(key, live));
    let manifest = with_foreign_metadata(manifest, live);
    let after = content(key, &manifest);
    if before.as_ref() == Some(&after) {
        return Outcome::Unchanged;
    }
    let replace = Replace {
        secret_patch: before
            .as_ref()
            .filter(|_| key.is_secret())
            .and_then(|before| secret_patch(before, &after)),
        before: before.clone(),
        manifest,
    };
    let comparison = Comparison {
        before,
        after,
        is_estimate: false,
    };
    Outcome::Object(Payload::Replace(replace).into(), comparison.into())
}

/// The PUT of a TenantSecret never removes a label or an annotation, and takes no `data` to mean
/// no change. If that matters, this is the whole update as a merge patch of its Secret.
fn secret_patch(before: &Value, after: &Value) -> Option<Value> {
    let mut leaves_something = false;
    let mut entries = |pointer: &str| {
        let [old, mut new] = [before, after].map(|it| {
            it.pointer(pointer)
                .and_then(Value::as_object)
                .cloned()
                .unwrap_or_default()
        });
        let is_replaced = pointer == "/data" && !new.is_empty();
        for key in old.keys() {
            leaves_something |= !is_replaced && !new.contains_key(key);
            new.entry(key).or_insert(Value::Null);
        }
        new
    };
    let metadata = json!({"labels": entries("/metadata/labels"), "annotations": entries("/metadata/annotations")});
    let patch = json!({"metadata": metadata, "type": after["type"], "data": entries("/data")});
    leaves_something.then_some(patch)
}

/// An object as the server shows it, without what it adds or repeats.
pub(crate) fn content(key: &Key, object: &Value) -> Value {
    let mut content = as_manifest(object);
    if let Some(metadata) = content["metadata"].as_object_mut() {
        metadata.retain(|field, _| {
            ["name", "namespace", "labels", "annotations"].contains(&field.as_str())
        });
    }
    normalise(&mut content);
    if let (true, Some(members)) = (key.is_secret(), content.as_object_mut()) {
        members.remove("stringData");
        members.entry("type").or_insert("Opaque".into());
    }
    content
}

/// The server omits empty lists and maps, fills in the group of a reference, and capitalises a
/// port's protocol.
fn normalise(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.values_mut().for_each(normalise);
            members.retain(|_, member| match member {
                Value::Object(inner) => !inner.is_empty(),
                Value::Array(items) => !items.is_empty(),
                other => !other.is_null(),
            });
        }
        Value::Array(items) => {
            for item in items {
                if let Some(protocol) = item.get_mut("protocol") {
                    let name = protocol.as_str().filter(|name| !name.is_empty());
                    *protocol = name.map(str::to_uppercase).into();
                }
                normalise(item);
                if item["kind"].is_string() && item["apiGroup"].as_str().is_none_or(str::is_empty) {
                    item["apiGroup"] = GROUP.into();
                }
            }
        }
        _ => {}
    }
}

fn with_foreign_metadata(mut manifest: Value, live: Option<&Value>) -> Value {
    let recorded = live.and_then(|live| annotation(live, OWN_KEYS));
    let were_ours: Value = serde_json::from_str(recorded.unwrap_or_default()).unwrap_or_default();
    let mut own_keys = Map::new();
    for field in ["labels", "annotations"] {
        let entries = |object: &Value| object["metadata"][field].as_object().cloned();
        let mut given = entries(&manifest).unwrap_or_default();
        given.remove(OWN_KEYS);
        own_keys.insert(field.to_owned(), given.keys().cloned().collect());
        let mut merged = live.and_then(entries).unwrap_or_default();
        for key in were_ours[field].as_array().into_iter().flatten() {
            key.as_str().map(|key| merged.remove(key));
        }
        merged.extend(given);
        manifest["metadata"][field] = merged.into();
    }
    manifest["metadata"]["annotations"][OWN_KEYS] = Value::from(own_keys).to_string().into();
    manifest
}
