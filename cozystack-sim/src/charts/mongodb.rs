use cozystack_schema::Release;

use super::{chart::Chart, kind::Kind};
use crate::state::workload::MAX_PODS;

pub(super) const KIND: Kind = Kind {
    name: "MongoDB",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component_of(("StatefulSet", "$-rs0"), "$", "mongodb", "");
    let (ports, sharded) = ([("mongodb", 27017)], chart.values["sharding"] == true);
    let service = if sharded { "$-mongos" } else { "$-rs0" };
    let host = chart.inner_host(service);
    let mut password = chart.generated("admin");
    let options = if sharded { "" } else { "?replicaSet=rs0" };
    let mut uri = format!("mongodb://databaseAdmin:{password}@{host}:27017/admin{options}");
    // That chart copies the password from a Secret that its first install has yet to cause.
    let has_that_chart =
        !chart.state.has_patch(5, 0) && chart.state.catalog.release() == Release::V1_6;
    if has_that_chart && chart.release.revision == 1 {
        (password, uri) = Default::default();
    }
    chart.secret(
        "$-credentials",
        [
            ("username", "databaseAdmin".into()),
            ("password", password),
            ("host", host),
            ("port", "27017".into()),
            ("uri", uri),
        ],
    );
    chart.service(service, &ports, false);
    if sharded {
        chart.external("$-external", &ports);
    } else {
        for pod in 0..chart.replicas().min(MAX_PODS) {
            chart.external(&format!("$-rs0-{pod}"), &ports);
        }
    }
    chart.tenant_ca(true);
}
