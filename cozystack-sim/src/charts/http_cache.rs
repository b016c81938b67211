use super::{chart::Chart, components, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "HTTPCache",
    title: Some("HTTP Cache"),
    category: "NaaS",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let cache = components::volume(&chart.values["size"], &chart.values["storageClass"]);
    chart
        .component_of(("Deployment", "$-nginx"), "$-nginx", "nginx", "/nginx")
        .volume = cache;
    chart.component_of(
        ("Deployment", "$-haproxy"),
        "$-haproxy",
        "haproxy",
        "/haproxy",
    );
    chart.service("$-haproxy", &[("http", 80)], chart.is_external());
}
