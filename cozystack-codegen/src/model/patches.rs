//! Makes each patch release's definition from its line's and the overlay's differences.

use std::collections::BTreeMap;

use cozystack_schema::{Definition, Path, PlatformVersion, Release, Segment};
use serde_json::Value;

use crate::{Error, overlay::Patch};

type Lines = BTreeMap<Release, Definition>;

/// The definition on every known version that serves the kind, oldest first.
pub(super) fn every_version(
    lines: &Lines,
    patches: &[Patch],
) -> Result<Vec<(PlatformVersion, Definition)>, Error> {
    let mut versions = Vec::new();
    for (line, base) in lines {
        for version in PlatformVersion::line(*line).known_patches() {
            let mut due = patches.iter().filter(|each| each.on.contains(*version));
            let patched = due.try_fold(base.clone(), |so_far, patch| apply(&so_far, patch, lines));
            versions.push((*version, patched?));
        }
    }
    Ok(versions)
}

fn apply(definition: &Definition, patch: &Patch, lines: &Lines) -> Result<Definition, Error> {
    let kind = definition.kind();
    let error = |reason: &str| Error::field(kind, &patch.field, reason);
    let node = match (&patch.schema, patch.from) {
        (Some(schema), None) => schema.clone(),
        (None, Some(line)) => (lines.get(&line.release()))
            .and_then(|other| other.schema().at(&patch.field))
            .ok_or_else(|| error("the release that its patch names in `from` has no such field"))?
            .to_json(),
        _ => return Err(error("its patch needs either `from` or `schema`")),
    };
    let mut schema = definition.schema().to_json();
    *slot(&mut schema, &patch.field)
        .ok_or_else(|| error("its patch must name a member of a block that the release has"))? =
        node;
    Definition::new(kind, definition.plural(), definition.prefix(), schema)
        .map_err(|reason| error(&reason.to_string()))
}

fn slot<'a>(schema: &'a mut Value, field: &Path) -> Option<&'a mut Value> {
    let step = |node: &'a mut Value, segment: &Segment| match segment {
        Segment::Key(key) => {
            let members = node.get_mut("properties")?.as_object_mut()?;
            Some(members.entry(key).or_insert(Value::Null))
        }
        Segment::Index(_) => None,
    };
    field.segments().iter().try_fold(schema, step)
}
