use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "HTTPCache",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.service("$-haproxy", &[("http", 80)], chart.is_external());
}
