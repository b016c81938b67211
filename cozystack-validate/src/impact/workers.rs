//! What the charts of clusters and pools do that a mark on one field cannot say.

use cozystack_schema::{Definition, Path, Segment};
use serde_json::{Value, json};

use super::{
    compared::{is_set, same_text, text},
    counterpart::{Place, Sides},
};

const WORKER_KINDS: [&str; 3] = ["Kubernetes", "KubernetesNodes", "ComputePlane"];

/// A cluster that lists no node group runs one called `md0`.
pub(super) fn add_implicit_group(definition: &Definition, values: &mut Value) {
    if !WORKER_KINDS.contains(&definition.kind())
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
    if !WORKER_KINDS.contains(&sides.definition.kind()) {
        return differs;
    }
    let parent: Path = parent.iter().cloned().collect();
    let group = parent.get(sides.new).unwrap_or(&Value::Null);
    let has_groups = sides.new.get("nodeGroups").is_some();
    match field.as_str() {
        "instanceType" => {
            let resources = &group["resources"];
            differs && !(is_set(&resources["cpu"]) && is_set(&resources["memory"]))
        }
        "imageFactoryURL" | "installerRepository" => {
            without_slash(&text(place.old)) != without_slash(&text(place.new))
        }
        // An empty value is written out like any other.
        "sysctls" => differs || size(place.old) != size(place.new),
        // Unset loads the GPU's modules, and an empty list loads none.
        "kernelModules" => {
            differs || place.old.is_null() != place.new.is_null() && is_set(&group["gpus"])
        }
        "logSerialConsole" => is_set(place.old) != is_set(place.new),
        // A group with no class of its own takes the cluster's.
        "storageClass" if has_groups && parent.segments().is_empty() => {
            differs && groups(sides.new).any(|group| !is_set(&group["storageClass"]))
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
    if is_set(own) {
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
