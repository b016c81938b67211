use cozystack_schema::Schema;
use serde_json::Value;

use super::{chart::Chart, kind::Kind, kubeconfig::kubeconfig};
use crate::Role;

pub(super) const KIND: Kind = Kind {
    name: "Kubernetes",
    category: "IaaS",
    render,
    retired,
    secret_reader: |name| (!name.ends_with("-oidc-kubeconfig")).then_some(Role::Use),
    timeout_minutes: 20,
    needs_module: Some("etcd"),
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    // Without etcd the real chart installs well, and holds no cluster.
    if chart
        .state
        .provider_of(chart.namespace(), "etcd")
        .is_empty()
    {
        return;
    }
    let replicas = chart.values["controlPlane"]["replicas"]
        .as_u64()
        .unwrap_or(2);
    let block = "/controlPlane/apiServer";
    chart
        .component_of(("Deployment", "$"), "$", "control-plane", block)
        .replicas = replicas;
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

fn retired(schema: &Schema, spec: &Value) -> Vec<String> {
    ["nodeGroups", "nodeHealthCheck", "maxNodeProvisionTime"]
        .into_iter()
        .filter(|key| spec.get(key).is_some() && schema.property(key).is_none())
        .map(str::to_owned)
        .collect()
}
