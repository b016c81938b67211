use super::{chart::Chart, kind::Kind};
use crate::state::workload::MAX_PODS;

pub(super) const KIND: Kind = Kind {
    name: "Kafka",
    render,
    ..Kind::PLAIN
};

fn render(chart: &mut Chart) {
    chart.component_of(("StrimziPodSet", "$-kafka"), "$", "kafka", "/kafka");
    if chart.values.get("zookeeper").is_some() {
        chart.component_of(
            ("StrimziPodSet", "$-zookeeper"),
            "$-zookeeper",
            "zookeeper",
            "/zookeeper",
        );
    }
    for name in ["$-cluster-ca-cert", "$-clients-ca-cert"] {
        chart.secret(
            name,
            [
                ("ca.crt", chart.certificate()),
                ("ca.p12", chart.generated("trust store")),
                ("ca.password", chart.generated(name)),
            ],
        );
    }
    chart.service(
        "$-kafka-bootstrap",
        &[("tcp-clients", 9092), ("tcp-clientstls", 9093)],
        false,
    );
    let external = [("tcp-external", 9094)];
    chart.external("$-kafka-external-bootstrap", &external);
    for broker in 0..chart.values["kafka"]["replicas"]
        .as_u64()
        .unwrap_or(1)
        .min(MAX_PODS)
    {
        chart.external(&format!("$-kafka-{broker}"), &external);
    }
}
