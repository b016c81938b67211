use serde_json::json;

use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "FoundationDB",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let coordinator = chart.inner_host("$-log-1");
    let file = format!(
        "simulated:{}@{coordinator}:4501",
        chart.generated("cluster")
    );
    chart.config_map("$-config", json!({"cluster-file": file}));
}
