use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "ClickHouse",
    render,
    backup_strategy: Some("Altinity"),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let shards = chart.values["shards"].as_u64().unwrap_or(1);
    let servers = chart.component_of(("StatefulSet", "chi-$-clickhouse"), "$", "clickhouse", "");
    servers.replicas = servers.replicas.saturating_mul(shards);
    if chart.values["clickhouseKeeper"]["enabled"] == true {
        chart.component_of(
            ("StatefulSet", "chk-$-keeper"),
            "$-keeper",
            "keeper",
            "/clickhouseKeeper",
        );
    }
    chart.secret("$-credentials", chart.users(&["backup"]));
    chart.service("chendpoint-$", &[("http", 8123), ("tcp", 9000)], false);
}
