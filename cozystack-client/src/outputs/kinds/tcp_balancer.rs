use crate::{
    Error,
    outputs::{json::json_fields, sources::Sources},
};

/// How to reach a TCPBalancer. Its ports are those of the protocols that it is set to pass on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TCPBalancerOutputs {
    /// Its name inside the cluster.
    pub host: String,
    /// Its address from outside the cluster, with `external`.
    pub external_address: Option<String>,
}

json_fields!(TCPBalancerOutputs, host, external_address);

pub(super) async fn read(from: &Sources<'_>) -> Result<TCPBalancerOutputs, Error> {
    Ok(TCPBalancerOutputs {
        host: from.host("$-haproxy").await?,
        external_address: from.external_address("$-haproxy").await?,
    })
}
