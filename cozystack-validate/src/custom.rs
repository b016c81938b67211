use std::{
    cell::{Cell, OnceCell},
    collections::BTreeMap,
    fmt,
};

use cozystack_models::Application;
use cozystack_schema::{Definition, Path, PathPattern};
use serde_json::{Map, Value};

use crate::Finding;

/// A caller's own rule. A closure from a [`Candidate`] to an `Option` or `Vec` of findings is one.
///
/// The validator fills in which application each finding is about. `allow` and `deny` work on its
/// id as on any other.
pub trait Rule: Send + Sync + 'static {
    /// Checks one application, of any kind in the catalog.
    fn check(&self, app: &Candidate<'_>) -> Vec<Finding>;
}

impl<F, I> Rule for F
where
    F: Fn(&Candidate<'_>) -> I + Send + Sync + 'static,
    I: IntoIterator<Item = Finding>,
{
    fn check(&self, app: &Candidate<'_>) -> Vec<Finding> {
        self(app).into_iter().collect()
    }
}

/// An application as a [`Rule`] sees it. Paths begin with `spec`.
///
/// A rule that reads a path whose value is not known yet has its findings dropped.
pub struct Candidate<'a> {
    definition: &'a Definition,
    name: &'a str,
    namespace: Option<&'a str>,
    labels: Option<&'a BTreeMap<String, String>>,
    annotations: Option<&'a BTreeMap<String, String>>,
    spec: &'a Value,
    old: Option<&'a Value>,
    effective: OnceCell<Value>,
    unknown: &'a [PathPattern],
    read_unknown: Cell<bool>,
}

impl<'a> Candidate<'a> {
    pub(crate) fn new(
        app: &'a impl Application,
        definition: &'a Definition,
        spec: &'a Value,
        old: Option<&'a Value>,
        unknown: &'a [PathPattern],
    ) -> Self {
        Self {
            definition,
            name: app.name(),
            namespace: app.namespace(),
            labels: app.metadata().labels.as_ref(),
            annotations: app.metadata().annotations.as_ref(),
            spec,
            old,
            effective: OnceCell::new(),
            unknown,
            read_unknown: Cell::new(false),
        }
    }

    pub(crate) fn checked_by(&self, rule: &dyn Rule) -> Vec<Finding> {
        let findings = rule.check(self);
        if self.read_unknown.take() {
            Vec::new()
        } else {
            findings
        }
    }

    /// The kind, such as `Postgres`.
    pub fn kind(&self) -> &str {
        self.definition.kind()
    }

    /// The kind's schema and marks.
    pub fn definition(&self) -> &Definition {
        self.definition
    }

    /// The name.
    pub fn name(&self) -> &str {
        self.note_metadata(&["name"]);
        self.name
    }

    /// The namespace, if the application names one.
    pub fn namespace(&self) -> Option<&str> {
        self.note_metadata(&["namespace"]);
        self.namespace
    }

    /// A label's value.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.note_metadata(&["labels", key]);
        self.labels?.get(key).map(String::as_str)
    }

    /// An annotation's value.
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.note_metadata(&["annotations", key]);
        self.annotations?.get(key).map(String::as_str)
    }

    /// The value that would run: what was written, over the chart's defaults.
    pub fn effective(&self, path: &Path) -> Option<&Value> {
        self.note(path);
        path.get(self.effective_object())
    }

    /// Every [`effective`](Self::effective) value that a pattern matches, with its path.
    pub fn select(&self, pattern: &PathPattern) -> Vec<(Path, &Value)> {
        let found = pattern.select(self.effective_object());
        found.iter().for_each(|(path, _)| self.note(path));
        found
    }

    /// The value as it was written, with no default.
    pub fn written(&self, path: &Path) -> Option<&Value> {
        self.note(path);
        path.within_spec()?.get(self.spec)
    }

    /// The value in the configuration that this write replaces. `None` on a create.
    pub fn previous(&self, path: &Path) -> Option<&Value> {
        path.within_spec()?.get(self.old?)
    }

    fn effective_object(&self) -> &Value {
        self.effective.get_or_init(|| {
            Map::from_iter([("spec".to_owned(), self.definition.effective(self.spec))]).into()
        })
    }

    fn note_metadata(&self, keys: &[&str]) {
        if !self.unknown.is_empty() {
            self.note(
                &keys
                    .iter()
                    .fold(Path::root().key("metadata"), |path, key| path.key(*key)),
            );
        }
    }

    fn note(&self, path: &Path) {
        if self.unknown.iter().any(|pattern| pattern.touches(path)) {
            self.read_unknown.set(true);
        }
    }
}

impl fmt::Debug for Candidate<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Candidate")
            .field("kind", &self.kind())
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
