use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "NATS",
    render,
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.secret("$-credentials", chart.users(&[]));
    chart.service("$", &[("nats", 4222)], chart.is_external());
    chart.headless(
        "$-headless",
        &[("nats", 4222), ("cluster", 6222), ("monitor", 8222)],
    );
    chart.tenant_ca(chart.tls_or_external());
}
