use std::cmp::Ordering;

use serde_json::{Map, Value};

/// Whether the server would take two values for the same: like `==`, but numbers compare as the
/// 64-bit floats that they pass through, so `2.0` is `2`.
pub fn same_value(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.as_f64() == right.as_f64(),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(a, b)| same_value(a, b))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len()
                && beside(left, right).all(|(_, a, b)| b.is_some_and(|b| same_value(a, b)))
        }
        _ => left == right,
    }
}

/// Each member of `left`, with the value that `right` has under its key.
///
/// A look-up is slow in a large map, so this steps through both, and looks up only a key that it
/// does not meet that way. It needs no order, which serde_json's `preserve_order` would take away.
pub(crate) fn beside<'a>(
    left: &'a Map<String, Value>,
    right: &'a Map<String, Value>,
) -> impl Iterator<Item = (&'a String, &'a Value, Option<&'a Value>)> {
    let mut rest = right.iter().peekable();
    left.iter().map(move |(key, value)| {
        loop {
            match rest.peek().map(|(next, _)| (*next).cmp(key)) {
                Some(Ordering::Less) => rest.next(),
                Some(Ordering::Equal) => return (key, value, rest.next().map(|(_, twin)| twin)),
                _ => return (key, value, right.get(key)),
            };
        }
    })
}

/// Null, `""`, `[]` or `{}`. Zero and false are values.
pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}
