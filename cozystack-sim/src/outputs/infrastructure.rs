//! The outputs of clusters, machines, networks and a tenant's modules.

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use cozystack_models::names::{subnet_id, vpc_id};
use serde_json::{Map, Value, json};

use super::chart::Chart;
use crate::store::{ENDPOINT_SLICES, text};

fn kubeconfig(chart: &Chart, server: &str, user: &str) -> String {
    let cluster = chart.named("$");
    let authority = BASE64_STANDARD.encode(chart.certificate());
    let token = chart.generated(user);
    let server = Value::from(server);
    format!(
        "apiVersion: v1
kind: Config
clusters:
- name: {cluster}
  cluster:
    server: {server}
    certificate-authority-data: {authority}
users:
- name: {user}
  user:
    token: \"{token}\"
contexts:
- name: {user}@{cluster}
  context:
    cluster: {cluster}
    user: {user}
current-context: {user}@{cluster}
"
    )
}

pub(super) fn kubernetes(chart: &mut Chart) {
    // Without etcd the real chart installs well, and holds no cluster.
    if chart
        .world
        .provider_of(chart.namespace(), "etcd")
        .is_empty()
    {
        return;
    }
    let public = format!("https://{}:443", chart.public_host());
    let inner = format!(
        "https://{}.{}.svc:6443",
        chart.named("$"),
        chart.namespace()
    );
    chart.secret(
        "$-admin-kubeconfig",
        [
            ("admin.conf", kubeconfig(chart, &public, "kubernetes-admin")),
            ("admin.svc", kubeconfig(chart, &inner, "kubernetes-admin")),
            (
                "super-admin.conf",
                kubeconfig(chart, &public, "kubernetes-super-admin"),
            ),
            (
                "super-admin.svc",
                kubeconfig(chart, &inner, "kubernetes-super-admin"),
            ),
        ],
    );
    if chart.values["oidc"]["mode"] == "System" {
        chart.secret(
            "$-oidc-kubeconfig",
            [("kubeconfig", kubeconfig(chart, &public, "oidc"))],
        );
    }
    chart.service("$", &[("kube-apiserver", 6443), ("trustd", 50001)], false);
    let nginx = &chart.values["addons"]["ingressNginx"];
    if nginx["enabled"] == true
        && nginx["exposeMethod"] == "Proxied"
        && nginx["hosts"].get(0).is_some()
    {
        chart.service("$-ingress-nginx", &[("http", 80), ("https", 443)], false);
    }
}

pub(super) fn virtual_machine(chart: &mut Chart) {
    let dummy = [("dummy", 65535)];
    let numbers = chart.values["externalPorts"]
        .as_array()
        .into_iter()
        .flatten();
    let ports: Vec<_> = numbers
        .filter_map(|port| Some((format!("port-{port}"), u16::try_from(port.as_u64()?).ok()?)))
        .collect();
    let ports: Vec<_> = ports
        .iter()
        .map(|(name, port)| (name.as_str(), *port))
        .collect();
    if !chart.is_external() {
        chart.headless("$", &dummy);
    } else if chart.values["externalMethod"] == "WholeIP" && ports.is_empty() {
        chart.service("$", &dummy, true);
    } else {
        chart.service("$", &ports, true);
    }
    if ["Halted", "Manual"].contains(&text(&chart.values["runStrategy"])) {
        return;
    }
    let service = chart.named("$");
    let slice = json!({"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "addressType": "IPv4"});
    chart.add(ENDPOINT_SLICES, "$-ipv4", slice)["metadata"]["labels"]["kubernetes.io/service-name"] =
        service.into();
}

pub(super) fn private_cloud(chart: &mut Chart) {
    let items = |key: &str| chart.values[key].as_array().into_iter().flatten();
    let mut data = Map::new();
    for subnet in items("subnets") {
        let name = text(&subnet["name"]);
        data.insert(
            format!("{name}.ID"),
            subnet_id(chart.namespace(), &chart.release.name, name).into(),
        );
        data.insert(format!("{name}.CIDR"), text(&subnet["cidr"]).into());
    }
    for peer in items("peers") {
        let [namespace, vpc] = [&peer["tenantNamespace"], &peer["vpcName"]].map(text);
        data.insert(
            format!("peer.{namespace}.{vpc}.vpcId"),
            vpc_id(namespace, vpc).into(),
        );
        data.insert(
            format!("peer.{namespace}.{vpc}.tenantNamespace"),
            namespace.into(),
        );
    }
    let id = vpc_id(chart.namespace(), &chart.release.name);
    chart.config_map("$-subnets", data.into());
    chart.last()["metadata"]["labels"]["cozystack.io/vpcId"] = id.into();
}

pub(super) fn vpn(chart: &mut Chart) {
    let (host, name) = (chart.public_host(), chart.named("$"));
    let url = |(user, password)| {
        let key = BASE64_URL_SAFE_NO_PAD.encode(format!("chacha20-ietf-poly1305:{password}"));
        (user, format!("ss://{key}@{host}:40000/?outline=1#{name}"))
    };
    chart.secret("$-urls", chart.users(&[]).into_iter().map(url));
    let addresses = chart.values["externalIPs"].clone();
    let has_addresses = addresses.get(0).is_some();
    chart.service(
        "$-vpn",
        &[("accessport-tcp", 40000), ("accessport-udp", 40000)],
        !has_addresses,
    );
    let spec = &mut chart.last()["spec"];
    spec["ports"][1]["protocol"] = "UDP".into();
    if has_addresses {
        spec["externalIPs"] = addresses;
    }
}

pub(super) fn tcp_balancer(chart: &mut Chart) {
    let ports = [
        ("http", 80),
        ("https", 443),
        ("kubernetes", 6443),
        ("talos", 50000),
    ];
    chart.service("$-haproxy", &ports, chart.is_external());
}

pub(super) fn info(chart: &mut Chart) {
    let namespace = chart.namespace();
    chart.secret(
        namespace,
        [
            ("token", chart.generated("token")),
            ("ca.crt", chart.certificate()),
            ("namespace", namespace.to_owned()),
        ],
    );
    let server = format!("https://api.{}:443", chart.world.host_of(namespace));
    chart.secret(
        &format!("kubeconfig-{namespace}"),
        [("kubeconfig", kubeconfig(chart, &server, "keycloak"))],
    );
}

pub(super) fn ingress(chart: &mut Chart) {
    let tenant = chart
        .namespace()
        .strip_prefix("tenant-")
        .unwrap_or_default();
    chart.service(
        &format!("{tenant}-ingress-controller"),
        &[("http", 80), ("https", 443)],
        true,
    );
}

pub(super) fn monitoring(chart: &mut Chart) {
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
