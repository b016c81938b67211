use super::{chart::Chart, kind::Kind};
use crate::Role;

pub(super) const KIND: Kind = Kind {
    name: "Harbor",
    render,
    secret_reader: |_| Some(Role::SuperAdmin),
    inner_releases: &["$-system"],
    needs_module: Some("seaweedfs"),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    for (role, block) in [
        ("core", "/core"),
        ("registry", "/registry"),
        ("portal", "/portal"),
    ] {
        let name = format!("$-{role}");
        chart.component_of(("Deployment", &name), &name, role, block);
    }
    chart.secret(
        "$-credentials",
        [
            ("admin-password", chart.generated("admin")),
            ("redis-password", chart.generated("redis")),
            ("url", format!("https://{}", chart.public_host())),
        ],
    );
    chart.service("$", &[("http", 80)], false);
}
