//! The caller's objects, checked for what every manifest must have.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::Value;

use super::{
    error::Error,
    key::{Key, group_of},
};
use crate::transport::Url;

/// One object of the set. Its key has the namespace as written, until its scope is known.
pub(crate) struct Manifest {
    pub(crate) position: usize,
    pub(crate) key: Key,
    pub(crate) api_version: String,
    pub(crate) json: Value,
}

pub(crate) fn parse<T: Serialize>(objects: &[T]) -> Result<Vec<Manifest>, Error> {
    let parse = |(position, object)| {
        Manifest::parse(position, object).map_err(|reason| Error::Manifest { position, reason })
    };
    objects.iter().enumerate().map(parse).collect()
}

impl Manifest {
    fn parse(position: usize, object: &impl Serialize) -> Result<Self, String> {
        // serde's message could quote a secret.
        let mut json = serde_json::to_value(object).map_err(|_| "it has no form in JSON")?;
        let required = |value: &Value, field: &str| match value.as_str() {
            Some(text) if !text.is_empty() => Ok(text.to_owned()),
            _ => Err(format!("it needs {field}, as a string")),
        };
        let api_version = required(&json["apiVersion"], "an `apiVersion`")?;
        let kind = required(&json["kind"], "a `kind`")?;
        let metadata = &json["metadata"];
        let name = required(&metadata["name"], "a `metadata.name`")?;
        let namespace = match &metadata["namespace"] {
            Value::Null => "",
            given => given
                .as_str()
                .ok_or("`metadata.namespace` must be a string; put it in quotes")?,
        };
        let key = Key::new(group_of(&api_version), &kind, namespace, &name);
        let within = Some(namespace).filter(|namespace| !namespace.is_empty());
        let about = |reason: String| format!("{}: {reason}", key.id());
        Url::collection(&api_version, within, &name).map_err(|error| about(error.to_string()))?;
        check_entries(metadata).map_err(about)?;
        if key.is_secret() {
            encode_string_data(&mut json);
        }
        Ok(Self {
            position,
            key,
            api_version,
            json,
        })
    }

    /// Moves it into a namespace or, with `""`, out of any.
    pub(crate) fn set_namespace(&mut self, namespace: &str) {
        namespace.clone_into(&mut self.key.namespace);
        if let Some(metadata) = self.json["metadata"].as_object_mut() {
            match namespace {
                "" => metadata.remove("namespace"),
                _ => metadata.insert("namespace".to_owned(), namespace.into()),
            };
        }
    }

    pub(crate) fn error(&self, reason: impl std::fmt::Display) -> Error {
        Error::Manifest {
            position: self.position,
            reason: format!("{}: {reason}", self.key.id()),
        }
    }
}

fn check_entries(metadata: &Value) -> Result<(), String> {
    for field in ["labels", "annotations"] {
        let entries = match &metadata[field] {
            Value::Null => continue,
            Value::Object(entries) => entries,
            _ => return Err(format!("`metadata.{field}` must be a map")),
        };
        if let Some((key, _)) = entries.iter().find(|(_, value)| !value.is_string()) {
            return Err(format!(
                "{key:?} in `metadata.{field}` must be a string; put it in quotes"
            ));
        }
    }
    Ok(())
}

/// No manager owns what came in as `stringData`, so a key that left it would never be removed.
/// What has the wrong shape stays, for the server to refuse.
fn encode_string_data(secret: &mut Value) {
    let encode = |(key, value): (&String, &Value)| {
        Some((key.clone(), BASE64_STANDARD.encode(value.as_str()?)))
    };
    let encoded: Option<Vec<_>> = secret["stringData"]
        .as_object()
        .and_then(|plain| plain.iter().map(encode).collect());
    let has_room = secret["data"].is_null() || secret["data"].is_object();
    if let (Some(encoded), true) = (encoded, has_room) {
        for (key, value) in encoded {
            secret["data"][key] = value.into();
        }
        secret.as_object_mut().map(|all| all.remove("stringData"));
    }
}
