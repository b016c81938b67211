use super::{chart::Chart, kind::Kind, kubeconfig::kubeconfig};

pub(super) const KIND: Kind = Kind {
    name: "Info",
    category: "Administration",
    render,
    monitored: false,
    secret_reader: |_| None,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let namespace = chart.namespace();
    let has_oidc = chart.state.settings.has_oidc;
    // No release of 1.7 drops the token.
    if !(has_oidc && chart.state.has_patch(6, u32::MAX)) {
        chart.secret(
            namespace,
            [
                ("token", chart.generated("token")),
                ("ca.crt", chart.certificate()),
                ("namespace", namespace.to_owned()),
            ],
        );
    }
    if has_oidc {
        let server = format!("https://api.{}:443", chart.state.host_of(namespace));
        chart.secret(
            &format!("kubeconfig-{namespace}"),
            [("kubeconfig", kubeconfig(chart, &server, "keycloak"))],
        );
    }
}
