use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "OpenBAO",
    render,
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component("$", "openbao", "");
    let (ports, external) = (
        [("http", 8200), ("https-internal", 8201)],
        chart.is_external(),
    );
    chart.service("$", &ports, external);
    chart.headless("$-internal", &ports);
    if chart.values["ui"] == true {
        chart.service("$-ui", &ports[..1], external);
    }
    if chart.replicas() > 1 {
        chart.service("$-active", &ports, external);
        chart.service("$-standby", &ports, external);
    }
}
