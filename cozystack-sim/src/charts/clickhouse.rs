use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "ClickHouse",
    render,
    backup_strategy: Some("Altinity"),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.secret("$-credentials", chart.users(&["backup"]));
    chart.service("chendpoint-$", &[("http", 8123), ("tcp", 9000)], false);
}
