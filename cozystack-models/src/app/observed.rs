use std::{borrow::Cow, marker::PhantomData, sync::OnceLock};

use cozystack_schema::Path;
use kube::core::ObjectMeta;
use serde_json::Value;

use crate::{DecodeError, Status, UnknownKeys};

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
    pub(super) kind: Cow<'static, str>,
    pub(super) metadata: ObjectMeta,
    /// The spec's JSON and then the status's. They stay text, because the server stores specs of
    /// any shape and most are never looked at.
    pub(super) text: Box<str>,
    pub(super) status_start: usize,
    pub(super) other_keys: UnknownKeys,
    pub(super) spec: OnceLock<Option<Value>>,
    pub(super) status: OnceLock<Box<Status>>,
    pub(super) verdict: Option<Verdict>,
    pub(super) configuration: PhantomData<fn() -> K>,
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

impl<K> Observed<K> {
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
}
