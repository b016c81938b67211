//! A spec reduced to what a chart can tell apart.

use std::borrow::Cow;

use cozystack_schema::{Definition, Schema};
use serde_json::{Map, Value};

use super::workers;

/// The effective values, without the fields that the kind does not have.
pub(super) fn compared_values(definition: &Definition, spec: &Value) -> Value {
    let mut values = definition.effective(spec);
    reduce(definition.schema(), &mut values, false);
    workers::add_implicit_group(definition, &mut values);
    values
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

/// Whether a template writes the same text for both: `2` is `"2"`, `4Gi` is not `4096Mi`, and an
/// empty field is an absent one.
pub(super) fn same_text(left: &Value, right: &Value) -> bool {
    is_empty(left) && is_empty(right) || same_inside(left, right)
}

/// Inside a block, a member that is `{}` can select something, as `source.upload` does.
fn same_inside(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Object(ours), Value::Object(theirs)) => {
            let mut keys = ours.keys().chain(theirs.keys());
            keys.all(|key| same_inside(&left[key], &right[key]))
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| same_inside(a, b))
        }
        _ => text(left) == text(right),
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Object(members) => members.values().all(|member| text(member).is_empty()),
        _ => text(value).is_empty(),
    }
}

/// Whether a template's `if` takes the value for true.
pub(super) fn is_truthy(value: &Value) -> bool {
    !is_empty(value) && *value != false && value.as_f64() != Some(0.0)
}

pub(super) fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::Array(items) if items.is_empty() => "".into(),
        Value::String(text) => text.into(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string().into(),
        _ => value.to_string().into(),
    }
}
