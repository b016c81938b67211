//! Unset fields that run with another value after the upgrade.

use std::collections::BTreeSet;

use cozystack_schema::{Catalog, Definition, Path, Schema, same_value};
use serde_json::Value;

use super::{draft::Draft, fields::takes_any_key, note::Topic};
use crate::kept::is_kept;

/// A field, counted from the spec, with its old default and its new one. Null stands for none.
pub(super) struct Moved {
    pub(super) field: Path,
    pub(super) before: Value,
    after: Value,
}

pub(super) fn compare(draft: &mut Draft, old: &Definition, new: &Definition, to: &Catalog) {
    let spec = &draft.app.spec;
    let moves = between(
        [old.schema(), new.schema()],
        [&running(old, spec), &running(new, spec)],
        spec,
    );
    let mut pinned = spec.clone();
    for moved in &moves {
        moved.field.set(&mut pinned, moved.before.clone());
        moved.note(draft, new);
    }
    if !moves.is_empty() {
        draft.note_impact(pinned, to);
    }
}

/// What the chart is given when the spec is written for the first time.
pub(super) fn running(definition: &Definition, spec: &Value) -> Value {
    definition.effective(&definition.expand(spec, None))
}

/// Where the values before and after differ, in fields that both schemas have and nobody wrote.
pub(super) fn between(schemas: [&Schema; 2], values: [&Value; 2], written: &Value) -> Vec<Moved> {
    let mut found = Vec::new();
    walk(schemas, values, Some(written), &Path::root(), &mut found);
    found
}

fn walk(
    schemas: [&Schema; 2],
    values: [&Value; 2],
    written: Option<&Value>,
    at: &Path,
    found: &mut Vec<Moved>,
) {
    let any = Schema::default();
    match (values, written) {
        ([before, after], _) if same_value(before, after) => {}
        ([Value::Object(before), Value::Object(after)], _) => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                let inner =
                    schemas.map(|block| block.member(key).or(takes_any_key(block).then_some(&any)));
                if let [Some(old), Some(new)] = inner {
                    let written = written.and_then(|written| written.get(key));
                    walk(
                        [old, new],
                        values.map(|side| &side[key]),
                        written,
                        &at.clone().key(key),
                        found,
                    );
                }
            }
        }
        (_, Some(Value::Array(items))) => {
            let inner = schemas.map(|list| list.items().unwrap_or(&any));
            for (index, item) in items.iter().enumerate() {
                walk(
                    inner,
                    values.map(|side| &side[index]),
                    Some(item),
                    &at.clone().index(index),
                    found,
                );
            }
        }
        (_, Some(_)) => {}
        ([before, after], None) => found.push(Moved {
            field: at.clone(),
            before: before.clone(),
            after: after.clone(),
        }),
    }
}

impl Moved {
    pub(super) fn note(&self, draft: &mut Draft, definition: &Definition) {
        let advice = match is_kept(definition, &self.field) {
            true => {
                "an application that this library wrote keeps its value, and any other needs it set"
            }
            false => "set it to keep the old one",
        };
        let [before, after] = [&self.before, &self.after].map(|value| match value {
            Value::Null => "none".to_owned(),
            value => value.to_string(),
        });
        let message = format!("the default moves from {before} to {after}; {advice}");
        draft.note(Topic::DefaultMoves, Path::spec().join(&self.field), message);
    }
}
