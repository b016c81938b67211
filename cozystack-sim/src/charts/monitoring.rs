use super::{chart::Chart, kind::Kind};
use crate::Role;

pub(super) const KIND: Kind = Kind {
    name: "Monitoring",
    category: "Administration",
    render,
    secret_reader: |_| Some(Role::Admin),
    inner_releases: &["$-system"],
    timeout_minutes: 15,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart
        .component_of(("Deployment", "grafana"), "grafana", "grafana", "/grafana")
        .replicas = 2;
    chart.component_of(("Deployment", "alerta"), "alerta", "alerta", "/alerta");
    chart.secret(
        "grafana-admin-password",
        [
            ("user", "admin".into()),
            ("password", chart.generated("admin")),
        ],
    );
    if chart.state.has_patch(6, 3) {
        let entries = [
            ("user", "admin".into()),
            ("password", chart.generated("alerta")),
        ];
        chart.secret("alerta-admin-password", entries);
    }
    chart.service("grafana-service", &[("grafana", 3000)], false);
    chart.service("alerta", &[("http", 80)], false);
}
