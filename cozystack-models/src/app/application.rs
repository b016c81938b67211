use std::{borrow::Cow, fmt::Debug};

use kube::core::ObjectMeta;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Catalog, ConvertError, DecodeError, DynamicApp, Observed, wire::Embedded};

/// A configuration, typed ([`App`](crate::App)) or not ([`DynamicApp`]): metadata and a spec.
///
/// It is deliberately not a `kube::Resource`, so a read cannot be decoded into it through
/// `kube::Api` and written back with every default pinned.
pub trait Application:
    Sealed + Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// The kind, such as `Postgres`.
    fn kind(&self) -> &str;

    /// The name, namespace, labels and annotations.
    fn metadata(&self) -> &ObjectMeta;

    /// The metadata, to edit.
    fn metadata_mut(&mut self) -> &mut ObjectMeta;

    /// The spec as JSON, secrets included.
    fn spec_json(&self) -> Cow<'_, Value>;

    /// The same configuration without its type, borrowed if it has none already.
    #[doc(hidden)]
    fn as_dynamic(&self) -> Cow<'_, DynamicApp>;

    /// Gives an untyped configuration this type.
    ///
    /// # Errors
    ///
    /// It is of another kind, or a value of its spec does not fit the type.
    fn from_dynamic(app: DynamicApp) -> Result<Self, DecodeError>;

    /// Whether this was decoded from a read: it has a `uid`, a `resourceVersion` or a `status`.
    /// Writing it would pin every default; [`Observed::import`] makes a configuration of a read.
    fn is_read(&self) -> bool {
        let metadata = self.metadata();
        metadata.uid.is_some() || metadata.resource_version.is_some() || self.has_status()
    }

    /// The name, or `""` if it has none.
    fn name(&self) -> &str {
        self.metadata().name.as_deref().unwrap_or_default()
    }

    /// The namespace, if it names one.
    fn namespace(&self) -> Option<&str> {
        self.metadata()
            .namespace
            .as_deref()
            .filter(|namespace| !namespace.is_empty())
    }

    /// Sets the namespace.
    #[must_use]
    fn with_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.metadata_mut().namespace = Some(namespace.into());
        self
    }

    /// Sets a label.
    #[must_use]
    fn with_label(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.metadata_mut()
            .labels
            .get_or_insert_default()
            .insert(key.into(), value.into());
        self
    }

    /// Sets an annotation.
    #[must_use]
    fn with_annotation(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.metadata_mut()
            .annotations
            .get_or_insert_default()
            .insert(key.into(), value.into());
        self
    }

    /// The same configuration without its type.
    fn to_dynamic(&self) -> DynamicApp {
        self.as_dynamic().into_owned()
    }

    /// The whole object as JSON, secrets included.
    fn to_json(&self) -> Value {
        self.to_dynamic().into_json()
    }

    /// The configuration as a create sends it: see [`Definition::expand`](crate::Definition::expand).
    ///
    /// # Errors
    ///
    /// The catalog lacks the kind, or one of its defaults does not fit the type.
    fn expand(&self, catalog: &Catalog) -> Result<Self, ConvertError> {
        expand(self, None, catalog)
    }

    /// The configuration as an update of `live` sends it, where unset kept fields keep their value.
    ///
    /// # Errors
    ///
    /// The catalog lacks the kind, or a default or a live value does not fit the type.
    fn expand_over(&self, live: &Observed<Self>, catalog: &Catalog) -> Result<Self, ConvertError> {
        expand(self, Some(live.spec_json()?), catalog)
    }
}

impl Sealed for DynamicApp {
    fn embedded() -> Option<&'static Embedded> {
        None
    }

    fn has_status(&self) -> bool {
        self.other_keys.contains_key("status")
    }
}

impl Application for DynamicApp {
    fn kind(&self) -> &str {
        &self.kind
    }

    fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn metadata_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }

    fn spec_json(&self) -> Cow<'_, Value> {
        Cow::Borrowed(&self.spec)
    }

    fn as_dynamic(&self) -> Cow<'_, DynamicApp> {
        Cow::Borrowed(self)
    }

    fn from_dynamic(app: DynamicApp) -> Result<Self, DecodeError> {
        Ok(app)
    }
}

fn expand<K: Application>(
    app: &K,
    live: Option<&Value>,
    catalog: &Catalog,
) -> Result<K, ConvertError> {
    let mut app = app.to_dynamic();
    app.spec = catalog.require(&app.kind)?.expand(&app.spec, live);
    Ok(K::from_dynamic(app)?)
}

mod sealed {
    pub trait Sealed {
        /// What generated code knows of the kind, if the type has one.
        fn embedded() -> Option<&'static super::Embedded>;

        fn has_status(&self) -> bool;
    }
}
pub(super) use sealed::Sealed;
