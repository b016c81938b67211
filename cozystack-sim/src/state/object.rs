//! An object's key, and one change of it.

use std::sync::Arc;

use serde_json::Value;

/// An object's place in a table. The namespace of a cluster-scoped object is empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) namespace: String,
    pub(crate) name: String,
}

impl Key {
    pub(crate) fn new(namespace: &str, name: &str) -> Self {
        Self {
            namespace: namespace.to_owned(),
            name: name.to_owned(),
        }
    }

    pub(crate) fn of(object: &Value) -> Self {
        let metadata = &object["metadata"];
        Self::new(text(&metadata["namespace"]), text(&metadata["name"]))
    }
}

/// A JSON string's text; empty for any other value.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn version_of(object: &Value) -> u64 {
    let version = text(&object["metadata"]["resourceVersion"]);
    version.parse().unwrap_or_default()
}

pub(crate) struct Change {
    pub(crate) version: u64,
    /// Whether only `WorkloadsReady` changed, which is no write of the object.
    pub(crate) is_from_monitor: bool,
    pub(crate) old: Option<Arc<Value>>,
    pub(crate) new: Option<Arc<Value>>,
}
