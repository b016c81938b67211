//! Moving one default of a kind's schema.

use cozystack_schema::{Definition, Path, Segment};
use serde_json::Value;

/// The definition with another default at `path`, or `None` if it has no such field.
pub(crate) fn moved(definition: &Definition, path: &str, value: &Value) -> Option<Definition> {
    let path: Path = path.parse().ok()?;
    let path = path.within_spec().unwrap_or(path);
    let mut schema = definition.schema().to_json();
    set(&mut schema, path.segments(), value)?;

    let patterns: Vec<_> = (definition.marks().iter())
        .map(|(pattern, mark)| (pattern.to_string(), *mark))
        .collect();
    let marks: Vec<_> = (patterns.iter())
        .map(|(pattern, mark)| (pattern.as_str(), *mark))
        .collect();
    let mut manifest = definition.to_manifest();
    manifest["spec"]["application"]["openAPISchema"] = schema.to_string().into();
    let marked = Definition::from_manifest(&manifest)
        .ok()?
        .with_marks(&marks)
        .ok()?;
    Some(marked.with_facts(definition.facts().clone()))
}

fn set(node: &mut Value, path: &[Segment], value: &Value) -> Option<()> {
    let Some((first, rest)) = path.split_first() else {
        node.as_object_mut()?
            .insert("default".into(), value.clone());
        return Some(());
    };
    // An enclosing block's default may spell the field out, and would hide the move.
    let spelled = path
        .iter()
        .fold(node.get_mut("default"), |at, step| match step {
            Segment::Key(key) => at?.get_mut(key),
            Segment::Index(index) => at?.get_mut(index),
        });
    if let Some(spelled) = spelled {
        *spelled = value.clone();
    }
    let child = match first {
        Segment::Key(key) if node["properties"].get(key).is_some() => &mut node["properties"][key],
        Segment::Key(_) if !rest.is_empty() => node.get_mut("additionalProperties")?,
        Segment::Key(_) => return None,
        Segment::Index(_) => node.get_mut("items")?,
    };
    set(child, rest, value)
}
