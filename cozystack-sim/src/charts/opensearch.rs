use super::{chart::Chart, kind::Kind};

pub(super) const KIND: Kind = Kind {
    name: "OpenSearch",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component_of(("StatefulSet", "$-nodes"), "$", "opensearch", "");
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
