//! What a writer sets in an application, as one JSON value that edits apply to.

use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, Path, same_value};
use kube::core::ObjectMeta;
use serde_json::{Map, Value, json};

use super::metadata::entries_of;

#[derive(Clone)]
pub(super) struct Document(Value);

impl Document {
    /// The spec is expanded, so that what any write adds is nobody's edit.
    pub(super) fn new(definition: &Definition, metadata: &ObjectMeta, spec: &Value) -> Self {
        let [labels, annotations] = entries_of(metadata);
        let spec = definition.expand(spec, None);
        Self(json!({"metadata": {"labels": labels, "annotations": annotations}, "spec": spec}))
    }

    pub(super) fn spec(&self) -> &Value {
        &self.0["spec"]
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        same_value(&self.0, &other.0)
    }

    pub(super) fn agrees_at(&self, path: &Path, other: &Self) -> bool {
        is_same(path.get(&self.0), path.get(&other.0))
    }

    /// The deepest paths at which the two differ. A list is one value, since items have no identity.
    pub(super) fn changes_to(&self, new: &Self) -> Vec<Path> {
        let mut paths = Vec::new();
        collect_changes(Some(&self.0), Some(&new.0), Path::root(), &mut paths);
        paths
    }

    /// Makes one path what it is in `source`.
    pub(super) fn copy(&mut self, path: &Path, source: &Self) {
        // The paths come from an annotation, which anyone may have written.
        if path.segments().len() < 2 {
            return;
        }
        if let Some(value) = path.get(&source.0) {
            path.set(&mut self.0, value.clone());
            return;
        }
        path.remove(&mut self.0);
        // An empty entry is a real one, such as a user with no password.
        for length in (2..path.segments().len()).rev() {
            let parent: Path = path.segments()[..length].iter().cloned().collect();
            let members = parent.get(&self.0).and_then(Value::as_object);
            if members.is_some_and(Map::is_empty) && parent.get(&source.0).is_none() {
                parent.remove(&mut self.0);
            }
        }
    }

    /// The application of this name, with what the document sets.
    pub(super) fn into_app(mut self, named: &DynamicApp) -> DynamicApp {
        let mut app = named.clone();
        let mut entries = |key| serde_json::from_value(self.0["metadata"][key].take()).ok();
        app.metadata.labels = entries("labels");
        app.metadata.annotations = entries("annotations");
        app.spec = self.0["spec"].take();
        app
    }
}

pub(super) fn overlap(one: &Path, other: &Path) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

fn is_same(one: Option<&Value>, other: Option<&Value>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => same_value(one, other),
        (one, other) => one.is_none() && other.is_none(),
    }
}

fn collect_changes(old: Option<&Value>, new: Option<&Value>, at: Path, found: &mut Vec<Path>) {
    let nothing = Map::new();
    let (old, new) = match (old, new) {
        (Some(Value::Object(old)), Some(Value::Object(new))) => (old, new),
        (None, Some(Value::Object(new))) if !new.is_empty() => (&nothing, new),
        _ => return found.extend((!is_same(old, new)).then_some(at)),
    };
    let added = new.keys().filter(|key| !old.contains_key(*key));
    for key in old.keys().chain(added) {
        collect_changes(old.get(key), new.get(key), at.clone().key(key), found);
    }
}
