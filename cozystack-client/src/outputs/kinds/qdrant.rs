use cozystack_models::Sensitive;

use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a Qdrant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QdrantOutputs {
    /// The REST API.
    pub http: Endpoint,
    /// The gRPC API.
    pub grpc: Endpoint,
    /// The REST API from outside the cluster, with `external`.
    pub external_http: Option<Endpoint>,
    /// The gRPC API from outside the cluster, with `external`.
    pub external_grpc: Option<Endpoint>,
    /// For the `api-key` header.
    pub api_key: Sensitive<String>,
    /// The CA in PEM, from 1.7 on, with TLS.
    pub ca: Option<String>,
}

json_fields!(
    QdrantOutputs,
    http,
    grpc,
    external_http,
    external_grpc,
    api_key,
    ca
);

pub(super) async fn read(from: &Sources<'_>) -> Result<QdrantOutputs, Error> {
    let tls = from.tls_enabled().unwrap_or(from.is_external());
    let protocol = Protocol::either(tls, "https", "http");
    let (host, address) = (from.host("$").await?, from.external_address("$").await?);
    Ok(QdrantOutputs {
        http: protocol.at(&host, 6333),
        grpc: protocol.at(host, 6334),
        external_http: address.as_ref().map(|address| protocol.at(address, 6333)),
        external_grpc: address.map(|address| protocol.at(address, 6334)),
        api_key: from.entry("$-apikey", "api-key").await?,
        ca: from.ca(tls).await?,
    })
}
