use super::{chart::Chart, components, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "Ingress",
    category: "Administration",
    render,
    inner_releases: &["ingress-nginx-system"],
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    components::needs_quorum(chart.component_of(
        ("Deployment", "$-controller"),
        "$",
        "controller",
        "",
    ));
    let tenant = chart
        .namespace()
        .strip_prefix("tenant-")
        .unwrap_or_default();
    chart.service(
        &format!("{tenant}-ingress-controller"),
        &[("http", 80), ("https", 443)],
        true,
    );
}
