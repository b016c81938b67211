//! Finding and comparing places in JSON values.

use cozystack::{Path, schema::same_value};
use serde_json::{Value, json};

pub(super) fn same(found: &Value, wanted: &Value) -> Result<(), String> {
    match &differences(found, wanted, Path::root())[..] {
        [] => Ok(()),
        [at, ..] => Err(format!(
            "{at} is {:?}, not {:?}",
            at.get(found),
            at.get(wanted)
        )),
    }
}

pub(super) fn differences(left: &Value, right: &Value, at: Path) -> Vec<Path> {
    let (Some(left), Some(right)) = (left.as_object(), right.as_object()) else {
        return Vec::from_iter((!same_value(left, right)).then_some(at));
    };
    let keys = left
        .keys()
        .chain(right.keys().filter(|key| !left.contains_key(*key)));
    keys.flat_map(|key| match (left.get(key), right.get(key)) {
        (Some(left), Some(right)) => differences(left, right, at.clone().key(key)),
        // A block that only one side has differs in what it holds.
        (Some(only), _) | (_, Some(only)) if only.as_object().is_some_and(|m| !m.is_empty()) => {
            differences(only, &json!({}), at.clone().key(key))
        }
        _ => vec![at.clone().key(key)],
    })
    .collect()
}

/// The path and all those above it, outermost first.
pub(super) fn lineage(path: &Path) -> impl Iterator<Item = Path> {
    (1..=path.segments().len()).map(|length| path.segments()[..length].iter().cloned().collect())
}

pub(super) fn leaves<'a>(
    value: &'a Value,
    at: Path,
    stop: &dyn Fn(&Path, &Value) -> bool,
) -> Vec<(Path, &'a Value)> {
    let below: Vec<_> = match value {
        _ if stop(&at, value) => Vec::new(),
        Value::Object(members) => members
            .iter()
            .map(|(key, v)| (at.clone().key(key), v))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(i, v)| (at.clone().index(i), v))
            .collect(),
        _ => Vec::new(),
    };
    if below.is_empty() {
        return vec![(at, value)];
    }
    below
        .into_iter()
        .flat_map(|(path, value)| leaves(value, path, stop))
        .collect()
}
