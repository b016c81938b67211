mod decode;
mod resource;

use std::{borrow::Cow, fmt, marker::PhantomData, sync::OnceLock};

use cozystack_schema::Path;
use kube::core::ObjectMeta;
use serde_json::Value;

use crate::{
    App, Application, Catalog, ConvertError, DecodeError, Definition, DynamicApp, Object, Spec,
    Status, UnknownKeys, catalog, metadata, wire::decode_at,
};

/// An application as the server shows it: with every default filled in, and with a status.
///
/// This is the `kube::Resource`, for `Api`, watchers and controllers. It cannot be serialised, so
/// it cannot be written back, which would store every default for good. To change an application,
/// use the client's `modify`, or [`import`](Self::import) it first.
///
/// Two things still pin the defaults, and no type can stop them: putting the result of
/// [`spec`](Self::spec) into a configuration, and any patch, even of one label.
///
/// ```
/// use cozystack_models::{Observed, Release, catalog, kinds::Redis};
/// use serde_json::json;
///
/// let live: Observed<Redis> = serde_json::from_value(json!({
///     "metadata": {"name": "cache"},
///     "spec": {"replicas": 2, "size": "4Gi", "version": "v8"},
/// }))?;
/// assert_eq!(live.spec()?.replicas.get(), Some(&2));
///
/// let cache = live.import(&catalog::builtin(Release::V1_7))?;
/// assert!(cache.spec.replicas.is_unset()); // 2 is the default
/// assert!(cache.spec.size.is_set());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Observed<K> {
    kind: Cow<'static, str>,
    metadata: ObjectMeta,
    /// Kept as text, because the server stores specs of any shape and most are never looked at.
    spec_text: String,
    status_text: String,
    other_keys: UnknownKeys,
    spec: OnceLock<Option<Value>>,
    status: OnceLock<Box<Status>>,
    configuration: PhantomData<fn() -> K>,
}

impl<S: Spec> Observed<App<S>> {
    /// The typed spec, defaults included. Fails, with the path, if what is stored does not fit.
    pub fn spec(&self) -> Result<S, DecodeError> {
        decode_at(
            Path::spec,
            &mut serde_json::Deserializer::from_str(&self.spec_text),
        )
    }
}

impl<K: Application> Observed<K> {
    /// The kind, such as `Postgres`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The metadata, the server's fields included.
    pub fn metadata(&self) -> &ObjectMeta {
        &self.metadata
    }

    /// The name.
    pub fn name(&self) -> &str {
        self.metadata.name.as_deref().unwrap_or_default()
    }

    /// The namespace.
    pub fn namespace(&self) -> Option<&str> {
        self.metadata.namespace.as_deref()
    }

    /// The value of a label.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.metadata.labels.as_ref()?.get(key).map(String::as_str)
    }

    /// The value of an annotation.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata
            .annotations
            .as_ref()?
            .get(key)
            .map(String::as_str)
    }

    /// Whether it has been deleted and is still being uninstalled.
    pub fn is_terminating(&self) -> bool {
        self.metadata.deletion_timestamp.is_some()
    }

    /// The spec as JSON, defaults and secrets included. Fails only past 128 levels of nesting.
    pub fn spec_json(&self) -> Result<&Value, DecodeError> {
        let spec = self
            .spec
            .get_or_init(|| serde_json::from_str(&self.spec_text).ok());
        spec.as_ref()
            .ok_or_else(|| DecodeError::new(Path::spec(), "at most 128 levels", "more"))
    }

    /// The status, with the spec's secrets masked in its messages. It is empty until the
    /// platform has looked at the application.
    pub fn status(&self) -> &Status {
        self.status.get_or_init(|| {
            let mut status: Box<Status> =
                serde_json::from_str(&self.status_text).unwrap_or_default();
            // A success quotes nothing from the spec, and its revision must stay readable.
            let mut others = status
                .conditions
                .iter_mut()
                .filter(|condition| !condition.is_true())
                .peekable();
            if others.peek().is_some()
                && let Ok(spec) = self.spec_json()
            {
                let scrubber = self.definition_for_masking().scrubber(spec);
                others.for_each(|condition| condition.message = scrubber.scrub(&condition.message));
            }
            status
        })
    }

    /// The whole object as the server sent it, secrets included. Do not write it back.
    pub fn to_json(&self) -> Result<Value, DecodeError> {
        let mut app = self.configuration(self.metadata.clone(), self.spec_json()?.clone());
        app.other_keys = self.other_keys.clone();
        if let Ok(status) = serde_json::from_str(&self.status_text) {
            app.other_keys.insert("status".to_owned(), status);
        }
        Ok(app.into_json())
    }

    /// The same read under another type, or under none (`DynamicApp`). Fails for another kind.
    pub fn cast<T: Application>(self) -> Result<Observed<T>, DecodeError> {
        if let Some([kind, ..]) = T::embedded().map(|embedded| embedded.names)
            && kind != self.kind
        {
            return Err(DecodeError::new(
                Path::root().key("kind"),
                kind,
                "another kind",
            ));
        }
        let Self {
            kind,
            metadata,
            spec_text,
            status_text,
            other_keys,
            spec,
            status,
            ..
        } = self;
        let configuration = PhantomData;
        Ok(Observed {
            kind,
            metadata,
            spec_text,
            status_text,
            other_keys,
            spec,
            status,
            configuration,
        })
    }

    /// The configuration as it now stands: equal to `configured` unless something has drifted.
    ///
    /// See [`Definition::flatten`] for the spec. Of the labels and annotations, only the
    /// configured keys are followed.
    pub fn flatten(&self, configured: &K, catalog: &Catalog) -> Result<K, ConvertError> {
        let configured = configured.as_dynamic();
        if configured.kind != self.kind {
            return Err(
                DecodeError::new(Path::root().key("kind"), self.kind(), "another kind").into(),
            );
        }
        let spec = catalog
            .require(&self.kind)?
            .flatten(self.spec_json()?, &configured.spec);
        let mut app = self.configuration(
            metadata::flatten(&self.metadata, &configured.metadata),
            spec,
        );
        app.other_keys = configured.other_keys.clone();
        Ok(K::from_dynamic(app)?)
    }

    /// A configuration that loses no override and pins no default: see [`Definition::import`].
    ///
    /// A read cannot tell an unset field from a pinned default or from a null. All three come out
    /// unset.
    pub fn import(&self, catalog: &Catalog) -> Result<K, ConvertError> {
        let spec = catalog.require(&self.kind)?.import(self.spec_json()?);
        Ok(K::from_dynamic(
            self.configuration(metadata::import(&self.metadata), spec),
        )?)
    }

    /// A configuration with every value that the read shows. Writing it pins every default.
    pub fn import_exact(&self) -> Result<K, DecodeError> {
        K::from_dynamic(
            self.configuration(metadata::import(&self.metadata), self.spec_json()?.clone()),
        )
    }

    fn configuration(&self, metadata: ObjectMeta, spec: Value) -> DynamicApp {
        DynamicApp {
            kind: self.kind.to_string(),
            metadata,
            spec,
            other_keys: Object::new().into(),
        }
    }

    fn definition_for_masking(&self) -> Definition {
        K::embedded().map_or_else(
            || catalog::any_definition(&self.kind),
            |kind| kind.newest().clone(),
        )
    }
}

impl<K: Application> fmt::Debug for Observed<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spec = self
            .spec_json()
            .map(|spec| self.definition_for_masking().mask(spec));
        f.debug_struct("Observed")
            .field("kind", &self.kind)
            .field("metadata", &metadata::masked(&self.metadata))
            .field(
                "spec",
                &metadata::as_json(spec.unwrap_or_else(|error| error.to_string().into())),
            )
            .field("status", self.status())
            .finish()
    }
}
