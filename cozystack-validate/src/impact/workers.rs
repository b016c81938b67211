//! What the charts of clusters and pools do that a mark on one field cannot say.

use cozystack_schema::{Definition, Path, Segment};
use serde_json::{Value, json};

use super::{
    compared::{is_truthy, same_text, text},
    counterpart::{Place, Sides},
};

/// A cluster that lists no node group runs one called `md0`.
pub(super) fn add_implicit_group(definition: &Definition, values: &mut Value) {
    if !definition.facts().runs_workers
        || definition.schema().property("nodeGroups").is_none()
        || groups(values).next().is_some()
    {
        return;
    }
    let md0 = json!({"instanceType": "u1.medium", "diskSize": "20Gi", "roles": ["ingress-nginx"]});
    let mut spec = definition.serve(&json!({"nodeGroups": {"md0": md0}}));
    Path::root()
        .key("nodeGroups")
        .set(values, spec["nodeGroups"].take());
}

/// Whether the workers come out differently, at a field that is marked as rolling them.
pub(super) fn rolls(sides: Sides<'_>, place: &Place<'_>) -> bool {
    let differs = !same_text(place.old, place.new);
    let Some((Segment::Key(field), parent)) = place.path.segments().split_last() else {
        return differs;
    };
    if !sides.definition.facts().runs_workers {
        return differs;
    }
    let parent: Path = parent.iter().cloned().collect();
    let group = parent.get(sides.new).unwrap_or(&Value::Null);
    let has_groups = sides.new.get("nodeGroups").is_some();
    match field.as_str() {
        "instanceType" => {
            let resources = &group["resources"];
            differs && !(is_truthy(&resources["cpu"]) && is_truthy(&resources["memory"]))
        }
        "imageFactoryURL" | "installerRepository" => {
            without_slash(&text(place.old)) != without_slash(&text(place.new))
        }
        // An empty value is written out like any other.
        "sysctls" => differs || size(place.old) != size(place.new),
        // Unset loads the GPU's modules, and an empty list loads none.
        "kernelModules" => {
            differs || place.old.is_null() != place.new.is_null() && is_truthy(&group["gpus"])
        }
        "logSerialConsole" => is_truthy(place.old) != is_truthy(place.new),
        // A group with no class of its own takes the cluster's.
        "storageClass" if has_groups && parent.segments().is_empty() => {
            differs && groups(sides.new).any(|group| !is_truthy(&group["storageClass"]))
        }
        "storageClass" if has_groups => {
            differs && !same_text(class(place.old, sides.old), class(place.new, sides.new))
        }
        _ => differs,
    }
}

fn groups(values: &Value) -> impl Iterator<Item = &Value> {
    let groups = values["nodeGroups"].as_object().into_iter().flatten();
    groups.map(|(_, group)| group).filter(|g| !g.is_null())
}

fn class<'a>(own: &'a Value, cluster: &'a Value) -> &'a Value {
    if is_truthy(own) {
        own
    } else {
        &cluster["storageClass"]
    }
}

fn without_slash(url: &str) -> &str {
    url.strip_suffix('/').unwrap_or(url)
}

fn size(map: &Value) -> usize {
    map.as_object().map_or(0, serde_json::Map::len)
}
