use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "TCPBalancer",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let ports = [
        ("http", 80),
        ("https", 443),
        ("kubernetes", 6443),
        ("talos", 50000),
    ];
    chart.service("$-haproxy", &ports, chart.is_external());
}
