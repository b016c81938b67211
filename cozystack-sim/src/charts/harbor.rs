use super::{chart::Chart, kind::Kind};
use crate::Role;

pub(super) const KIND: Kind = Kind {
    name: "Harbor",
    render,
    secret_reader: |_| Some(Role::SuperAdmin),
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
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
