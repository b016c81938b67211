use serde_json::json;

use super::{chart::Chart, components, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "FoundationDB",
    render,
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
