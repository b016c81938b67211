use super::{chart::Chart, kind::Kind, kubeconfig::kubeconfig};

pub(super) const KIND: Kind = Kind {
    name: "Info",
    render,
    monitored: false,
    secret_reader: |_| None,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    let namespace = chart.namespace();
    chart.secret(
        namespace,
        [
            ("token", chart.generated("token")),
            ("ca.crt", chart.certificate()),
            ("namespace", namespace.to_owned()),
        ],
    );
    let server = format!("https://api.{}:443", chart.state.host_of(namespace));
    chart.secret(
        &format!("kubeconfig-{namespace}"),
        [("kubeconfig", kubeconfig(chart, &server, "keycloak"))],
    );
}
