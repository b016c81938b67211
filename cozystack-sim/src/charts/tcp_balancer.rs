use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "TCPBalancer",
    title: Some("TCP Balancer"),
    category: "NaaS",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component_of(("Deployment", "$-haproxy"), "$", "haproxy", "");
    let ports = [
        ("http", 80),
        ("https", 443),
        ("kubernetes", 6443),
        ("talos", 50000),
    ];
    chart.service("$-haproxy", &ports, chart.is_external());
}
