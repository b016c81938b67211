use super::{chart::Chart, components, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "NATS",
    render,
    inner_releases: &["$-system"],
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let (jetstream, class) = (&chart.values["jetstream"], &chart.values["storageClass"]);
    let store =
        components::volume(&jetstream["size"], class).filter(|_| jetstream["enabled"] == true);
    chart.component("$", "nats", "").volume = store;
    chart.secret("$-credentials", chart.users(&[]));
    chart.service("$", &[("nats", 4222)], chart.is_external());
    chart.headless(
        "$-headless",
        &[("nats", 4222), ("cluster", 6222), ("monitor", 8222)],
    );
    chart.tenant_ca(chart.tls_or_external());
}
