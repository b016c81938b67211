use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol, Users},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a NATS.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NATSOutputs {
    /// For clients.
    pub endpoint: Endpoint,
    /// The same from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// Each of `spec.users`.
    pub users: Users,
    /// The CA in PEM, from 1.7 on, with TLS.
    pub ca: Option<String>,
}

json_fields!(NATSOutputs, endpoint, external, users, ca);

pub(super) async fn read(from: &Sources<'_>) -> Result<NATSOutputs, Error> {
    let tls = from.tls_enabled().unwrap_or(from.is_external());
    let protocol = Protocol::either(tls, "tls", "nats");
    Ok(NATSOutputs {
        users: from.users(&[]).await?,
        ca: from.ca(tls).await?,
        endpoint: from.internal_endpoint("$", protocol, 4222).await?,
        external: from.external_endpoint("$", protocol, 4222).await?,
    })
}
