//! A spec reduced to what a chart can tell apart.

use std::{cell::RefCell, collections::HashMap};

use cozystack_schema::{
    __private::facts::footprint::{Found, Scope, fields},
    Definition, Path, PlatformVersion, Schema,
};
use serde_json::{Map, Value};

use super::workers;

/// One side of a change.
pub(super) struct Values {
    /// The spec over the chart's defaults, without the fields that the kind does not have.
    pub(super) own: Value,
    /// The same, with what unset fields inherit.
    pub(super) resolved: Value,
    /// For each field that inherits, the fields that decided its value.
    pub(super) sources: HashMap<Path, Vec<Path>>,
}

impl Values {
    pub(super) fn new(definition: &Definition, version: PlatformVersion, spec: &Value) -> Self {
        let mut own = definition.effective(spec);
        reduce(definition.schema(), &mut own, false);
        if definition.facts().runs_workers {
            workers::normalize(definition, &mut own);
        }
        let (mut resolved, mut sources) = (own.clone(), HashMap::new());
        for (pattern, term) in &definition.facts().changes.inherits {
            let is_unset = |at: &Path| Found::new(None, at.get(&own)).value.is_none();
            for at in fields(pattern, &own).into_iter().filter(is_unset) {
                let (found, reads) = with_reads(&own, &at, version, |scope| term.evaluate(scope));
                if let Some(inherited) = found.value {
                    at.set(&mut resolved, inherited.clone());
                }
                sources.insert(at, reads);
            }
        }
        Self {
            own,
            resolved,
            sources,
        }
    }
}

/// What `work` gives, and the paths that it read.
pub(super) fn with_reads<'a, T>(
    values: &'a Value,
    at: &Path,
    version: PlatformVersion,
    work: impl FnOnce(Scope<'_, 'a>) -> T,
) -> (T, Vec<Path>) {
    let reads = RefCell::new(Vec::new());
    let read = |path: &Path| {
        reads.borrow_mut().push(path.clone());
        path.get(values)
    };
    let result = work(Scope {
        at,
        version,
        read: &read,
    });
    (result, reads.into_inner())
}

/// A read shows defaults inside entries and a configuration leaves them out, which is no change.
fn reduce(schema: &Schema, value: &mut Value, in_entry: bool) {
    match value {
        Value::Object(members) => {
            let open = schema.properties().len() == 0
                || schema.keyword("x-kubernetes-preserve-unknown-fields") == Some(&true.into());
            members.retain(|key, _| open || schema.member(key).is_some());
            if in_entry {
                fill_defaults(schema, members);
            }
            for (key, member) in members {
                if let Some(inner) = schema.member(key) {
                    reduce(inner, member, in_entry || schema.property(key).is_none());
                }
            }
        }
        Value::Array(items) => {
            if let Some(inner) = schema.items() {
                items.iter_mut().for_each(|item| reduce(inner, item, true));
            }
        }
        _ => {}
    }
}

fn fill_defaults(schema: &Schema, members: &mut Map<String, Value>) {
    for (name, property) in schema.properties() {
        if let Some(default) = property.default_value() {
            members.entry(name).or_insert_with(|| default.clone());
        }
    }
}
