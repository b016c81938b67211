//! Which node groups the migration makes pools of.

use cozystack_models::{Object, kinds::KubernetesNodes};
use serde_json::Value;

use super::pool_spec;

pub(super) const POOL: &str = "KubernetesNodes";

/// The groups that the migration sees, or `None` if they are no map.
pub(super) fn groups(spec: &Value) -> Option<Object> {
    match &spec["nodeGroups"] {
        Value::Object(groups) if !groups.is_empty() => Some(groups.clone()),
        Value::Object(_) | Value::Null | Value::Bool(false) => Some(Object::from_iter([(
            "md0".to_owned(),
            pool_spec::implicit_group(),
        )])),
        _ => None,
    }
}

/// Why the migration passes over a group.
pub(super) fn refusal(name: &str, group: &Value) -> Option<String> {
    let limit = KubernetesNodes::definition().max_name_length();
    if name.ends_with('-')
        || !name
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    {
        return Some(format!(
            "the name {name:?} is not a lower-case RFC 1123 label"
        ));
    }
    if name.len() > limit {
        return Some(format!(
            "the name {name} has {} characters, and the limit is {limit}",
            name.len()
        ));
    }
    let Some(members) = group.as_object() else {
        return Some("the group is not an object".to_owned());
    };
    let (key, _) = members
        .iter()
        .find(|(key, value)| pool_spec::is_misshapen(key, value))?;
    Some(format!("`{key}` holds a list or an object"))
}
