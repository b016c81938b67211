use serde_json::json;

use super::{chart::Chart, components, kind::Kind};
use crate::{Role, state::State};

pub(super) const KIND: Kind = Kind {
    name: "FoundationDB",
    render,
    config_map_reader,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let (storage, counts) = (
        &chart.values["storage"],
        &chart.values["cluster"]["processCounts"],
    );
    let volume = components::volume(&storage["size"], &storage["storageClass"]);
    let replicas = counts["storage"].as_u64().unwrap_or(1);
    let servers = chart.component_of(
        ("FoundationDBCluster", "$-storage"),
        "$",
        "foundationdb",
        "",
    );
    (servers.replicas, servers.volume) = (replicas, volume);
    let coordinator = chart.inner_host("$-log-1");
    let file = format!(
        "simulated:{}@{coordinator}:4501",
        chart.generated("cluster")
    );
    chart.config_map("$-config", json!({"cluster-file": file}));
}

fn config_map_reader(state: &State, name: &str) -> Option<Role> {
    let is_cluster_file = name.starts_with("foundationdb-") && name.ends_with("-config");
    (is_cluster_file && state.has_patch(4, 0)).then_some(Role::Use)
}
