use std::{borrow::Cow, fmt};

use cozystack_schema::Path;
use kube::core::ObjectMeta;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{application::Sealed, dynamic::serialize_object};
use crate::{
    Application, DecodeError, Definition, DynamicApp, Spec, UnknownKeys, metadata,
    wire::{Embedded, decode_at},
};

/// A typed configuration: what the caller wrote, and nothing that the server adds.
///
/// Each kind has an alias in [`kinds`](crate::kinds), such as `Redis` for `App<RedisSpec>`. More
/// methods come from [`Application`].
///
/// ```
/// use cozystack::{Application, kinds::Redis};
///
/// let mut cache = Redis::new("cache").with_label("team", "shop");
/// cache.spec.size.set("2Gi");
/// assert_eq!(cache.to_json()["spec"], serde_json::json!({"size": "2Gi"}));
/// ```
#[derive(Clone, PartialEq)]
pub struct App<S> {
    /// The name, namespace, labels and annotations.
    pub metadata: ObjectMeta,
    /// The spec.
    pub spec: S,
    other_keys: UnknownKeys,
}

impl<S: Spec> App<S> {
    /// A configuration with every field unset. The name is checked when it is validated.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            metadata: ObjectMeta {
                name: Some(name.into()),
                ..ObjectMeta::default()
            },
            spec: S::default(),
            other_keys: UnknownKeys::default(),
        }
    }

    /// Replaces the spec.
    #[must_use]
    pub fn with_spec(mut self, spec: S) -> Self {
        self.spec = spec;
        self
    }

    /// Reads a whole object.
    ///
    /// # Errors
    ///
    /// It is of another kind or API version, or a value does not fit. The error names its path.
    pub fn from_json(json: Value) -> Result<Self, DecodeError> {
        Self::from_dynamic(DynamicApp::from_json(json)?)
    }

    /// The newest definition that the type was generated from. Add it to a catalog to validate or
    /// simulate a third-party kind.
    pub fn definition() -> Definition {
        S::embedded().newest().clone()
    }
}

impl<S: Spec> Sealed for App<S> {
    fn embedded() -> Option<&'static Embedded> {
        Some(S::embedded())
    }

    fn has_status(&self) -> bool {
        self.other_keys.contains_key("status")
    }
}

impl<S: Spec> Application for App<S> {
    fn kind(&self) -> &str {
        S::KIND
    }

    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }

    fn spec_json(&self) -> Cow<'_, Value> {
        Cow::Owned(serde_json::to_value(&self.spec).expect("a spec has only string keys"))
    }

    fn as_dynamic(&self) -> Cow<'_, DynamicApp> {
        Cow::Owned(DynamicApp {
            kind: S::KIND.to_owned(),
            metadata: self.metadata.clone(),
            spec: self.spec_json().into_owned(),
            other_keys: self.other_keys.clone(),
        })
    }

    fn from_dynamic(app: DynamicApp) -> Result<Self, DecodeError> {
        if app.kind != S::KIND {
            return Err(DecodeError::new(
                Path::root().key("kind"),
                S::KIND,
                "another kind",
            ));
        }
        let spec = if app.spec.is_null() {
            S::default()
        } else {
            decode_at(Path::spec, &app.spec)?
        };
        Ok(Self {
            metadata: app.metadata,
            spec,
            other_keys: app.other_keys,
        })
    }
}

impl<S: Spec> From<App<S>> for DynamicApp {
    fn from(app: App<S>) -> Self {
        app.to_dynamic()
    }
}

impl<S: Spec> Serialize for App<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serialize_object(
            serializer,
            S::KIND,
            &self.metadata,
            &self.spec,
            &self.other_keys,
        )
    }
}

impl<'de, S: Spec> Deserialize<'de> for App<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl<S: Spec> fmt::Debug for App<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut app = f.debug_struct(S::KIND);
        app.field("metadata", &metadata::masked(&self.metadata))
            .field("spec", &self.spec)
            .finish()
    }
}
