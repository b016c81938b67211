//! Comparing reads by what writers put into them, whatever their status.

use cozystack_models::{Application, Observed};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// Cozystack passes on etcd's `resourceVersion`s, which only grow.
pub(crate) fn version<K: Application>(read: &Observed<K>) -> Option<u64> {
    read.metadata().resource_version.as_ref()?.parse().ok()
}

pub(crate) fn is_same_content<K: Application>(one: &Observed<K>, other: &Observed<K>) -> bool {
    let (a, b) = (one.metadata(), other.metadata());
    (&a.uid, &a.labels, &a.annotations) == (&b.uid, &b.labels, &b.annotations)
        && one.spec_json().ok() == other.spec_json().ok()
}

/// Equal for two reads with the [same content](is_same_content).
pub(crate) fn content_digest<K: Application>(live: &Observed<K>) -> String {
    let metadata = live.metadata();
    let (labels, annotations) = (&metadata.labels, &metadata.annotations);
    digest(&json!([
        metadata.uid,
        labels,
        annotations,
        spec_digest(live)
    ]))
}

pub(crate) fn spec_digest<K: Application>(live: &Observed<K>) -> String {
    digest(live.spec_json().unwrap_or(&Value::Null))
}

/// Sixteen hexadecimal digits. Like the server, it ignores the order of keys and takes 2.0 for 2.
pub(crate) fn digest(value: &Value) -> String {
    let mut hasher = Sha256::new();
    feed(&mut hasher, value);
    let hash = hasher.finalize();
    hash[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn feed(hasher: &mut Sha256, value: &Value) {
    match value {
        Value::Object(members) => {
            let mut members = Vec::from_iter(members);
            members.sort_unstable_by_key(|(key, _)| *key);
            hasher.update("{");
            for (key, member) in members {
                hasher.update(json!(key).to_string());
                feed(hasher, member);
            }
        }
        Value::Array(items) => {
            hasher.update("[");
            items.iter().for_each(|item| feed(hasher, item));
        }
        Value::Number(number) => hasher.update(number.as_f64().unwrap_or_default().to_be_bytes()),
        scalar => hasher.update(scalar.to_string()),
    }
    hasher.update(";");
}
