//! The common case in one light pass: a spec that is valid and holds no null.

use serde_json::Value;

use super::compile::{Check, OtherKeys};

/// Notes where the chart's valid defaults supply whatever is required.
pub(super) fn note_defaults(check: &mut Check, defaults: &Value) {
    check.has_defaults = defaults.is_object();
    for (name, property) in &mut check.properties.0 {
        note_defaults(property, &defaults[&**name]);
    }
}

/// Whether the full walk is sure to find nothing. It decides all that this does not.
pub(super) fn is_surely_valid(check: &Check, value: &Value) -> bool {
    let holds = check.types.admits(value)
        && check.combinators.is_empty()
        && check.constraints.iter().all(|each| each.holds(value));
    holds
        && match value {
            Value::Null => false,
            Value::Object(members) => {
                let mut properties = check.properties.finder();
                check.pattern_properties.is_empty()
                    && (check.has_defaults
                        || check.required.iter().all(|name| members.contains_key(name)))
                    && members.iter().all(|(key, member)| {
                        match (properties.find(key), &check.other_keys) {
                            (Some(property), _) => is_surely_valid(property, member),
                            (None, OtherKeys::Entries(entry)) => is_surely_valid(entry, member),
                            (None, other) => !matches!(other, OtherKeys::Refused),
                        }
                    })
            }
            Value::Array(items) => {
                let is_valid = |each: &Check| items.iter().all(|item| is_surely_valid(each, item));
                check.leading_items.is_empty() && check.items.as_deref().is_none_or(is_valid)
            }
            _ => true,
        }
}
