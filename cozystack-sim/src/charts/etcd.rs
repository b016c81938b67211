use super::{chart::Chart, components, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "Etcd",
    category: "Administration",
    render,
    backup_strategy: Some("Etcd"),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    components::needs_quorum(chart.component("$", "etcd", ""));
    chart.service("etcd", &[("client", 2379)], false);
}
