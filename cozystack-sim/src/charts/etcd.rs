use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "Etcd",
    render,
    backup_strategy: Some("Etcd"),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.service("etcd", &[("client", 2379)], false);
}
