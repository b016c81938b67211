use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "Qdrant",
    render,
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component("$", "qdrant", "");
    let (ports, key) = (
        [("http", 6333), ("grpc", 6334), ("p2p", 6335)],
        chart.generated("api key"),
    );
    chart.secret(
        "$-apikey",
        [
            ("local.yaml", format!("service:\n  api_key: {key}\n")),
            ("api-key", key),
        ],
    );
    chart.service("$", &ports, chart.is_external());
    chart.headless("$-headless", &ports);
    chart.tenant_ca(chart.tls_or_external());
}
