//! The schema stage, as Helm runs it: the spec over the chart's defaults, then the JSON schema.

mod compile;
mod constraint;
mod json_type;
mod pattern;
mod properties;
mod quick;
mod role;
mod walk;

use std::borrow::Cow;

use cozystack_schema::{Definition, Path, PathPattern, Schema};
use serde_json::{Map, Value};

use self::{
    compile::{Check, Compiled},
    walk::{LazyPath, Walk},
};
pub(crate) use self::{role::Role, walk::Observer};
use crate::Finding;

pub(crate) struct SchemaStage {
    definition: Definition,
    compiled: Compiled,
    name: Option<Check>,
    /// Whether the defaults are valid and no keyword looks at a whole object. Then only what was
    /// written needs walking, and no merged copy is made.
    written_suffices: bool,
}

pub(crate) struct Verdict<'a> {
    pub(crate) errors: Vec<Finding>,
    /// The spec as the server would store it.
    pub(crate) stored: Cow<'a, Value>,
}

impl SchemaStage {
    pub(crate) fn new(definition: &Definition) -> Self {
        let mut compiled = Compiled::new(definition.schema());
        quick::note_defaults(&mut compiled.root, definition.chart_defaults());
        let name = definition.schema().keyword("x-cozystack-name");
        Self {
            written_suffices: !compiled.looks_at_whole_objects
                && Walk::new(&compiled).accepts(&compiled.root, definition.chart_defaults()),
            name: name.map(|schema| Compiled::new(&Schema::new(schema.clone())).root),

            definition: definition.clone(),
            compiled,
        }
    }

    /// A quick answer for most valid applications. `false` decides nothing.
    pub(crate) fn is_surely_valid(&self, name: &str, spec: &Value) -> bool {
        self.written_suffices
            && spec.is_object()
            && quick::is_surely_valid(&self.compiled.root, spec)
            && self
                .name
                .as_ref()
                .is_none_or(|check| quick::is_surely_valid(check, &name.into()))
    }

    /// Each field whose values come from the cluster, with the name of its source.
    pub(crate) fn option_fields(&self) -> &[(PathPattern, String)] {
        &self.compiled.option_fields
    }

    /// The server checks a name only on creation, so an update has no `new_name`.
    pub(crate) fn check<'a>(
        &self,
        new_name: Option<&str>,
        spec: &'a Value,
        unknown: &[PathPattern],
        drops_required_nulls: bool,
        observer: Option<&mut dyn Observer>,
    ) -> Verdict<'a> {
        let mut stored = match spec {
            Value::Null => Cow::Owned(Map::new().into()),
            spec => Cow::Borrowed(spec),
        };
        let mut errors = self.check_spec(&stored, observer);
        if drops_required_nulls {
            errors.retain(|error| !self.drop_required_null(error, &mut stored));
        }
        if let Some((check, name)) = self.name.as_ref().zip(new_name) {
            let mut walk = Walk::new(&self.compiled);
            walk.visit(check, &name.into(), None, LazyPath::Name);
            errors.extend(walk.into_errors());
        }
        errors.retain(|error| !depends_on_unknown(error, unknown));
        Verdict { errors, stored }
    }

    fn check_spec(&self, spec: &Value, observer: Option<&mut dyn Observer>) -> Vec<Finding> {
        if !spec.is_object() {
            let message = format!("write an object here, not {}", json_type::describe(spec));
            return vec![Finding::error("schema.type", Path::spec(), message)];
        }
        let root = &self.compiled.root;
        let mut written = Walk::new(&self.compiled).observed_by(observer);
        written.visit(
            root,
            spec,
            Some(self.definition.chart_defaults()),
            LazyPath::Spec,
        );
        if self.written_suffices {
            return written.into_errors();
        }
        let mut merged = Walk::new(&self.compiled);
        merged.visit(root, &self.definition.effective(spec), None, LazyPath::Spec);
        merged.into_errors()
    }

    fn drop_required_null(&self, error: &Finding, spec: &mut Cow<'_, Value>) -> bool {
        let Some(path) = error
            .path
            .within_spec()
            .filter(|_| error.rule == "schema.required")
        else {
            return false;
        };
        path.get(spec).is_some_and(Value::is_null)
            && path.get(self.definition.chart_defaults()).is_some()
            && path.remove(spec.to_mut()).is_some()
    }
}

/// A value's type and size are known even if something inside it is not. Other keywords look in.
fn depends_on_unknown(error: &Finding, unknown: &[PathPattern]) -> bool {
    let looks_inside = || !matches!(error.rule.as_str(), "schema.type" | "schema.maxItems");
    unknown
        .iter()
        .any(|paths| paths.covers(&error.path) || paths.touches(&error.path) && looks_inside())
}
