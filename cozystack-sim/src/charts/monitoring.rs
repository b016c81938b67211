use super::{chart::Chart, kind::Kind};
use crate::Role;

pub(super) const KIND: Kind = Kind {
    name: "Monitoring",
    render,
    secret_reader: |_| Some(Role::Admin),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.secret(
        "grafana-admin-password",
        [
            ("user", "admin".into()),
            ("password", chart.generated("admin")),
        ],
    );
    chart.service("grafana-service", &[("grafana", 3000)], false);
    chart.service("alerta", &[("http", 80)], false);
}
