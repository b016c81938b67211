use super::{
    chart::Chart,
    kind::{Kind, retired_passwords},
};

pub(super) const KIND: Kind = Kind {
    name: "MariaDB",
    render,
    backup_strategy: Some("MariaDB"),
    retired: retired_passwords,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component("$", "mariadb", "");
    let (ports, replicated) = ([("mariadb", 3306)], chart.replicas() > 1);
    chart.secret("$-credentials", chart.users(&["root"]));
    chart.service("$", &ports, chart.is_external() && !replicated);
    if replicated {
        chart.service("$-primary", &ports, chart.is_external());
        chart.service("$-secondary", &ports, false);
    }
    chart.tenant_ca(true);
}
