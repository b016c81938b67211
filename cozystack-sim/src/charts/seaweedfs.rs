use serde_json::{Map, Value, json};

use super::{chart::Chart, kind::Kind};
use crate::state::release::HelmRelease;

pub(super) const KIND: Kind = Kind {
    name: "SeaweedFS",
    render,
    inner_releases: &["$-db", "$-system"],
    option: Some(("storagepool", pools)),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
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
