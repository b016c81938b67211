//! Values as a template writes them.

use std::borrow::Cow;

use serde_json::Value;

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

pub(super) fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::Array(items) if items.is_empty() => "".into(),
        Value::String(text) => text.into(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string().into(),
        _ => value.to_string().into(),
    }
}
