use serde_json::{Map, Value, json};

use super::{chart::Chart, components, kind::Kind};
use crate::state::release::HelmRelease;

pub(super) const KIND: Kind = Kind {
    name: "SeaweedFS",
    category: "Administration",
    render,
    inner_releases: &["$-db", "$-system"],
    option: Some(("storagepool", pools)),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    components::needs_quorum(chart.component("$-master", "master", "/master"));
    for role in ["filer", "volume", "db", "s3"] {
        chart.component(&format!("$-{role}"), role, &format!("/{role}"));
    }
    chart.service("seaweedfs-s3", &[("swfs-s3", 8333)], false);
}

fn pools(release: &HelmRelease) -> Vec<Value> {
    let volume = &release.values["volume"];
    let zones = volume["zones"]
        .as_object()
        .into_iter()
        .flat_map(Map::values);
    let pools = zones
        .chain([volume])
        .filter_map(|it| it["pools"].as_object());
    pools
        .flat_map(Map::keys)
        .map(|name| json!({"value": name}))
        .collect()
}
