//! Objects as the server shows them.

use cozystack_models::{DynamicApp, Observed};
use serde_json::Value;

use crate::readiness::is_being_deleted;

/// The members of `metadata` that only the server sets.
const SERVER_FIELDS: [&str; 6] = [
    "creationTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// An object as the server shows it.
#[derive(Clone)]
pub(crate) enum Live {
    Application(Box<Observed<DynamicApp>>),
    Object(Value),
}

impl Live {
    pub(crate) fn as_object(&self) -> Option<&Value> {
        match self {
            Self::Application(_) => None,
            Self::Object(live) => Some(live),
        }
    }

    pub(crate) fn as_application(&self) -> Option<&Observed<DynamicApp>> {
        match self {
            Self::Application(live) => Some(live),
            Self::Object(_) => None,
        }
    }

    pub(crate) fn label(&self, key: &str) -> Option<&str> {
        match self {
            Self::Application(live) => live.label(key),
            Self::Object(live) => live["metadata"]["labels"][key].as_str(),
        }
    }

    pub(crate) fn annotation(&self, key: &str) -> Option<&str> {
        match self {
            Self::Application(live) => live.annotation(key),
            Self::Object(live) => annotation(live, key),
        }
    }

    pub(crate) fn uid(&self) -> Option<&str> {
        match self {
            Self::Application(live) => live.metadata().uid.as_deref(),
            Self::Object(live) => live["metadata"]["uid"].as_str(),
        }
    }

    pub(crate) fn is_terminating(&self) -> bool {
        match self {
            Self::Application(live) => is_being_deleted(&**live),
            Self::Object(live) => is_terminating(live),
        }
    }
}

pub(crate) fn annotation<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object["metadata"]["annotations"][key].as_str()
}

pub(crate) fn is_terminating(object: &Value) -> bool {
    object["metadata"]["deletionTimestamp"].is_string()
}

pub(crate) fn without_server_fields(mut object: Value) -> Value {
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut) {
        metadata.retain(|field, _| !SERVER_FIELDS.contains(&field.as_str()));
    }
    object
}

/// A stored object as a manifest would have it.
pub(crate) fn as_manifest(live: &Value) -> Value {
    let mut manifest = without_server_fields(live.clone());
    manifest.as_object_mut().map(|all| all.remove("status"));
    manifest
}
