use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "BootBox",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.service("bootbox", &[("http", 80)], false);
}
