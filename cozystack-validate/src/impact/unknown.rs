//! Values that are not known yet.

use std::borrow::Cow;

use cozystack_schema::{Definition, Path, PathPattern, Segment};
use serde_json::{Value, json};

use super::sides::matching_item;

/// The new spec with the old values at the unknown paths, so that they have no impact.
pub(super) fn assume_unchanged<'a>(
    definition: &Definition,
    old: &Value,
    new: &'a Value,
    unknown: &[PathPattern],
) -> Cow<'a, Value> {
    if unknown.is_empty() {
        return Cow::Borrowed(new);
    }
    let spec = |spec: &Value| json!({"spec": spec.as_object().cloned().unwrap_or_default()});
    let (old, mut new) = (spec(old), spec(new));
    for pattern in unknown {
        let placeholders: Vec<_> = pattern
            .select(&new)
            .into_iter()
            .map(|(path, _)| path)
            .collect();
        for path in placeholders {
            path.remove(&mut new);
        }
        for (old_path, value) in pattern.select(&old) {
            if let Some(path) = locate(definition, &old_path, &old, &new) {
                path.set(&mut new, value.clone());
            }
        }
    }
    Cow::Owned(new.get_mut("spec").map(Value::take).unwrap_or_default())
}

/// Where the new object has a field of the old one, unless an entry around it was removed.
fn locate(definition: &Definition, path: &Path, mut old: &Value, mut new: &Value) -> Option<Path> {
    let mut found = Path::root();
    for (position, segment) in path.segments().iter().enumerate() {
        match segment {
            Segment::Key(key) => {
                let block = found
                    .within_spec()
                    .and_then(|at| definition.schema().at(&at));
                let is_entry = block.is_some_and(|block| block.property(key).is_none());
                (old, new) = (&old[key], &new[key]);
                if is_entry && new.is_null() && position + 1 < path.segments().len() {
                    return None;
                }
                found = found.key(key);
            }
            Segment::Index(index) => {
                // An item whose own name is not known can only be found by its position.
                let is_nameless = new.get(index).is_some_and(|item| item["name"].is_null());
                let other =
                    matching_item(&old[index], *index, new).or(is_nameless.then_some(*index))?;
                (old, new) = (&old[index], &new[other]);
                found = found.index(other);
            }
        }
    }
    Some(found)
}
