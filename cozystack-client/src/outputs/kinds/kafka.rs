use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// A Kafka's bootstrap servers. No listener asks for a login.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KafkaOutputs {
    /// Without TLS.
    pub plain: Endpoint,
    /// With TLS.
    pub tls: Endpoint,
    /// From outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// The brokers' CA in PEM.
    pub ca: String,
}

json_fields!(KafkaOutputs, plain, tls, external, ca);

pub(super) async fn read(from: &Sources<'_>) -> Result<KafkaOutputs, Error> {
    let protocol = |tls| Protocol::either(tls, "ssl", "plaintext");
    let host = from.host("$-kafka-bootstrap").await?;
    let external = protocol(from.tls_enabled().unwrap_or(true));
    Ok(KafkaOutputs {
        plain: protocol(false).at(&host, 9092),
        tls: protocol(true).at(host, 9093),
        external: from
            .external_endpoint("$-kafka-external-bootstrap", external, 9094)
            .await?,
        ca: from.public_entry("$-cluster-ca-cert", "ca.crt").await?,
    })
}
