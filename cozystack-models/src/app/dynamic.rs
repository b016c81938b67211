use std::fmt;

use cozystack_schema::Path;
use kube::core::ObjectMeta;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeMap};
use serde_json::Value;

use crate::{
    API_VERSION, DecodeError, Object, UnknownKeys, builtin, metadata,
    wire::{as_json, kind_of},
};

/// A configuration of a kind that is known only by name. Its spec may have any shape.
///
/// ```
/// use cozystack::{Application, DynamicApp, kinds::Redis};
/// use serde_json::json;
///
/// let cache = DynamicApp::new("Redis", "cache").with_spec(json!({"replicas": 3}));
/// assert_eq!(Redis::from_dynamic(cache)?.spec.replicas.get(), Some(&3));
/// # Ok::<(), cozystack::DecodeError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct DynamicApp {
    /// The kind, such as `Postgres`.
    pub kind: String,
    /// The name, namespace, labels and annotations.
    pub metadata: ObjectMeta,
    /// The spec. An absent or null one decodes as `{}`.
    pub spec: Value,
    pub(crate) other_keys: UnknownKeys,
}

impl DynamicApp {
    /// A configuration with an empty spec.
    pub fn new(kind: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            metadata: ObjectMeta {
                name: Some(name.into()),
                ..ObjectMeta::default()
            },
            spec: Object::new().into(),
            other_keys: UnknownKeys::default(),
        }
    }

    /// Replaces the spec.
    #[must_use]
    pub fn with_spec(mut self, spec: Value) -> Self {
        self.spec = spec;
        self
    }

    /// Reads a whole object.
    ///
    /// # Errors
    ///
    /// It has no kind, is of another API version, or has metadata of the wrong shape.
    pub fn from_json(json: Value) -> Result<Self, DecodeError> {
        let Value::Object(mut members) = json else {
            return Err(DecodeError::new(Path::root(), "an object", kind_of(&json)));
        };
        if members
            .remove("apiVersion")
            .is_some_and(|version| version != API_VERSION)
        {
            return Err(DecodeError::new(
                Path::root().key("apiVersion"),
                API_VERSION,
                "another",
            ));
        }
        let kind = match members.remove("kind") {
            Some(Value::String(kind)) => kind,
            other => {
                let found = other.as_ref().map_or("nothing", kind_of);
                return Err(DecodeError::new(
                    Path::root().key("kind"),
                    "a string",
                    found,
                ));
            }
        };
        let metadata = metadata::decode(&members.remove("metadata").unwrap_or_default())?;
        let spec = members.remove("spec").filter(|spec| !spec.is_null());
        let spec = spec.unwrap_or_else(|| Object::new().into());
        Ok(Self {
            kind,
            metadata,
            spec,
            other_keys: members.into(),
        })
    }

    /// The keys beside `apiVersion`, `kind`, `metadata` and `spec`. The server stores none of them.
    #[doc(hidden)]
    pub fn other_keys(&self) -> &UnknownKeys {
        &self.other_keys
    }

    /// The whole object as JSON, secrets included.
    pub fn into_json(self) -> Value {
        let mut members = Object::clone(&self.other_keys);
        members.insert("apiVersion".to_owned(), API_VERSION.into());
        members.insert("kind".to_owned(), self.kind.into());
        members.insert(
            "metadata".to_owned(),
            serde_json::to_value(self.metadata).unwrap_or_default(),
        );
        members.insert("spec".to_owned(), self.spec);
        members.into()
    }
}

pub(super) fn serialize_object<S: Serializer>(
    serializer: S,
    kind: &str,
    metadata: &ObjectMeta,
    spec: &impl Serialize,
    other_keys: &UnknownKeys,
) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(Some(4 + other_keys.len()))?;
    object.serialize_entry("apiVersion", API_VERSION)?;
    object.serialize_entry("kind", kind)?;
    object.serialize_entry("metadata", metadata)?;
    object.serialize_entry("spec", spec)?;
    other_keys
        .iter()
        .try_for_each(|(key, value)| object.serialize_entry(key, value))?;
    object.end()
}

impl Serialize for DynamicApp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_object(
            serializer,
            &self.kind,
            &self.metadata,
            &self.spec,
            &self.other_keys,
        )
    }
}

impl<'de> Deserialize<'de> for DynamicApp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl fmt::Debug for DynamicApp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DynamicApp")
            .field("kind", &self.kind)
            .field("metadata", &metadata::masked(&self.metadata))
            .field(
                "spec",
                &as_json(builtin::any_definition(&self.kind).mask(&self.spec)),
            )
            .finish_non_exhaustive()
    }
}
