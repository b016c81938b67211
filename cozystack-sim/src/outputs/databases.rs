//! The outputs of databases.

use cozystack_schema::Release;
use serde_json::json;

use super::chart::{Chart, MAX_PODS};

pub(super) fn postgres(chart: &mut Chart) {
    let ports = [("postgres", 5432)];
    chart.secret("$-credentials", chart.users(&[]));
    for name in ["$-rw", "$-ro", "$-r"] {
        chart.service(name, &ports, false);
    }
    chart.external("$-external-write", &ports);
    chart.tenant_ca(true);
}

pub(super) fn mariadb(chart: &mut Chart) {
    let (ports, replicated) = ([("mariadb", 3306)], chart.replicas() > 1);
    chart.secret("$-credentials", chart.users(&["root"]));
    chart.service("$", &ports, chart.is_external() && !replicated);
    if replicated {
        chart.service("$-primary", &ports, chart.is_external());
        chart.service("$-secondary", &ports, false);
    }
    chart.tenant_ca(true);
}

pub(super) fn mongodb(chart: &mut Chart) {
    let (ports, sharded) = ([("mongodb", 27017)], chart.values["sharding"] == true);
    let service = if sharded { "$-mongos" } else { "$-rs0" };
    let host = chart.inner_host(service);
    let mut password = chart.generated("admin");
    let options = if sharded { "" } else { "?replicaSet=rs0" };
    let mut uri = format!("mongodb://databaseAdmin:{password}@{host}:27017/admin{options}");
    // That chart copies the password from a Secret that its first install has yet to cause.
    let first_install = chart
        .release
        .installed
        .as_ref()
        .is_some_and(|it| it.revision == 1);
    if first_install && chart.world.is_v1_6_2() && chart.world.catalog.release() == Release::V1_6 {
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

pub(super) fn clickhouse(chart: &mut Chart) {
    chart.secret("$-credentials", chart.users(&["backup"]));
    chart.service("chendpoint-$", &[("http", 8123), ("tcp", 9000)], false);
}

pub(super) fn foundationdb(chart: &mut Chart) {
    let coordinator = chart.inner_host("$-log-1");
    let file = format!(
        "simulated:{}@{coordinator}:4501",
        chart.generated("cluster")
    );
    chart.config_map("$-config", json!({"cluster-file": file}));
}

pub(super) fn redis(chart: &mut Chart) {
    let ports = [("redis", 6379)];
    if chart.values["authEnabled"] == true {
        chart.secret("$-auth", [("password", chart.generated("auth"))]);
    }
    chart.service("rfrm-$", &ports, false);
    chart.service("rfrs-$", &ports, false);
    chart.service("rfs-$", &[("sentinel", 26379)], false);
    chart.external("$-external-lb", &ports);
    chart.tenant_ca(chart.values["tls"]["enabled"] == true);
}

pub(super) fn opensearch(chart: &mut Chart) {
    let (host, password) = (chart.inner_host("$"), chart.generated("admin"));
    let mut entries = vec![
        ("username", "admin".into()),
        ("uri", format!("https://admin:{password}@{host}:9200")),
        ("password", password.clone()),
        ("host", host),
        ("port", "9200".into()),
    ];
    chart.service("$", &[("http", 9200)], false);
    chart.external("$-external", &[("https", 9200)]);
    if chart.values["dashboards"]["enabled"] == true {
        let host = chart.inner_host("$-dashboards");
        entries.push((
            "dashboards-uri",
            format!("https://admin:{password}@{host}:5601"),
        ));
        entries.extend([
            ("dashboards-host", host),
            ("dashboards-port", "5601".into()),
        ]);
        chart.service("$-dashboards", &[("http", 5601)], false);
        chart.external("$-dashboards-external", &[("https", 5601)]);
    }
    chart.secret("$-credentials", entries);
    let issuer = chart.values["tls"]["issuer"]
        .as_str()
        .filter(|issuer| !issuer.is_empty());
    chart.tenant_ca(issuer.map_or(chart.is_external(), |issuer| issuer == "cert-manager"));
}

pub(super) fn qdrant(chart: &mut Chart) {
    let (ports, key) = (
        [("http", 6333), ("grpc", 6334), ("p2p", 6335)],
        chart.generated("api key"),
    );
    chart.secret(
        "$-apikey",
        [
            ("local.yaml", format!("service:\n  api_key: {key}\n")),
            ("api-key", key),
        ],
    );
    chart.service("$", &ports, chart.is_external());
    chart.headless("$-headless", &ports);
    chart.tenant_ca(chart.tls_or_external());
}
