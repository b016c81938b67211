mod decode;
mod resource;

use std::{borrow::Cow, fmt, marker::PhantomData, sync::OnceLock};

use cozystack_schema::{__private::Scrubber, Path};
use kube::core::ObjectMeta;
use serde_json::Value;

use crate::{
    App, Application, Catalog, Condition, ConvertError, DecodeError, Definition, DynamicApp,
    Object, Spec, Status, UnknownKeys, builtin, metadata,
    wire::{as_json, decode_at},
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
/// use cozystack::{Observed, Release, catalog, kinds::Redis};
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
    /// The spec's JSON and then the status's. They stay text, because the server stores specs of
    /// any shape and most are never looked at.
    text: Box<str>,
    status_start: usize,
    other_keys: UnknownKeys,
    spec: OnceLock<Option<Value>>,
    status: OnceLock<Box<Status>>,
    verdict: Option<Verdict>,
    configuration: PhantomData<fn() -> K>,
}

/// Whether a read's `Ready` condition is about the spec that is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is.
    Current,
    /// It is about another spec.
    Stale,
    /// The client looked, and could not tell.
    Unknown,
}

/// What the client found out about this read. One that was only decoded has nothing.
pub fn verdict<K>(live: &Observed<K>) -> Option<Verdict> {
    live.verdict
}

/// Records what the client found out about this read.
pub fn set_verdict<K>(live: &mut Observed<K>, verdict: Verdict) {
    live.verdict = Some(verdict);
}

/// The status with nothing masked.
pub fn raw_status<K>(live: &Observed<K>) -> Status {
    serde_json::from_str(&live.text[live.status_start..]).unwrap_or_default()
}

/// Masks more secrets in the status than those of the current spec.
pub fn scrub_status<K: Application>(live: &mut Observed<K>, scrubber: &Scrubber) {
    live.status = live.scrubbed_status(Some(scrubber)).into();
}

impl<S: Spec> Observed<App<S>> {
    /// The typed spec, defaults included.
    ///
    /// # Errors
    ///
    /// What is stored does not fit the type. The error names the path.
    pub fn spec(&self) -> Result<S, DecodeError> {
        decode_at(
            Path::spec,
            &mut serde_json::Deserializer::from_str(&self.text[..self.status_start]),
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

    /// The spec as JSON, defaults and secrets included.
    ///
    /// # Errors
    ///
    /// The spec is nested more than 128 levels deep.
    pub fn spec_json(&self) -> Result<&Value, DecodeError> {
        let spec = self
            .spec
            .get_or_init(|| serde_json::from_str(&self.text[..self.status_start]).ok());
        spec.as_ref()
            .ok_or_else(|| DecodeError::new(Path::spec(), "at most 128 levels", "more"))
    }

    /// The status, with the spec's secrets masked in its messages. It is empty until the
    /// platform has looked at the application.
    pub fn status(&self) -> &Status {
        self.status.get_or_init(|| self.scrubbed_status(None))
    }

    fn scrubbed_status(&self, first: Option<&Scrubber>) -> Box<Status> {
        let mut status = Box::new(raw_status(self));
        // A success quotes nothing from the spec, and its revision must stay readable.
        if status.conditions.iter().all(Condition::is_true) {
            return status;
        }
        let of_spec = |spec| self.definition_for_masking().scrubber(spec);
        let own = self.spec_json().ok().map(of_spec);
        for condition in status.conditions.iter_mut().filter(|each| !each.is_true()) {
            for scrubber in first.into_iter().chain(&own) {
                condition.message = scrubber.scrub(&condition.message);
            }
        }
        status
    }

    /// The whole object as the server sent it, secrets included. Do not write it back.
    ///
    /// # Errors
    ///
    /// The spec is nested more than 128 levels deep.
    pub fn to_json(&self) -> Result<Value, DecodeError> {
        let mut app = self.configuration(self.metadata.clone(), self.spec_json()?.clone());
        app.other_keys = self.other_keys.clone();
        if let Ok(status) = serde_json::from_str(&self.text[self.status_start..]) {
            app.other_keys.insert("status".to_owned(), status);
        }
        Ok(app.into_json())
    }

    /// The same read under another type, or under none (`DynamicApp`).
    ///
    /// # Errors
    ///
    /// The type is that of another kind.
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
            text,
            status_start,
            other_keys,
            spec,
            status,
            verdict,
            ..
        } = self;
        let configuration = PhantomData;
        Ok(Observed {
            kind,
            metadata,
            text,
            status_start,
            other_keys,
            spec,
            status,
            verdict,
            configuration,
        })
    }

    /// The configuration as it now stands: equal to `configured` unless something has drifted.
    ///
    /// See [`Definition::flatten`] for the spec. Of the labels and annotations, only the
    /// configured keys are followed.
    ///
    /// # Errors
    ///
    /// `configured` is of another kind, the catalog lacks the kind, or a value that has drifted
    /// does not fit the type.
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
    ///
    /// # Errors
    ///
    /// The catalog lacks the kind, or what is stored does not fit the type.
    pub fn import(&self, catalog: &Catalog) -> Result<K, ConvertError> {
        let spec = catalog.require(&self.kind)?.import(self.spec_json()?);
        Ok(K::from_dynamic(
            self.configuration(metadata::import(&self.metadata), spec),
        )?)
    }

    /// A configuration with every value that the read shows. Writing it pins every default.
    ///
    /// # Errors
    ///
    /// What is stored does not fit the type.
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
            || builtin::any_definition(&self.kind),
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
                &as_json(spec.unwrap_or_else(|error| error.to_string().into())),
            )
            .field("status", self.status())
            .finish()
    }
}
