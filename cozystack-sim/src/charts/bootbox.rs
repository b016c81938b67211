use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "BootBox",
    category: "Administration",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component_of(("Deployment", "$-matchbox"), "$-matchbox", "matchbox", "");
    chart.service("bootbox", &[("http", 80)], false);
}
