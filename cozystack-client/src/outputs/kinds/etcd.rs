use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a tenant's Etcd. Its client certificates are not published.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EtcdOutputs {
    /// For clients.
    pub endpoint: Endpoint,
}

json_fields!(EtcdOutputs, endpoint);

pub(super) async fn read(from: &Sources<'_>) -> Result<EtcdOutputs, Error> {
    let endpoint = from
        .internal_endpoint("etcd", Protocol::HTTPS, 2379)
        .await?;
    Ok(EtcdOutputs { endpoint })
}
