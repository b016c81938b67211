use super::{
    chart::Chart,
    kind::{Kind, retired_passwords},
};

pub(super) const KIND: Kind = Kind {
    name: "Postgres",
    render,
    backup_strategy: Some("CNPG"),
    retired: retired_passwords,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let ports = [("postgres", 5432)];
    chart.secret("$-credentials", chart.users(&[]));
    for name in ["$-rw", "$-ro", "$-r"] {
        chart.service(name, &ports, false);
    }
    chart.external("$-external-write", &ports);
    chart.tenant_ca(true);
}
