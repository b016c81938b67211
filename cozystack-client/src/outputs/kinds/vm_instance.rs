use std::net::IpAddr;

use crate::{
    Error,
    outputs::{json::json_fields, sources::Sources},
};

/// A virtual machine's addresses. Those on extra networks are not published to tenants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VMInstanceOutputs {
    /// Its name inside the cluster.
    pub host: String,
    /// Its addresses inside the cluster. Empty only if `runStrategy` lets it stand still.
    pub addresses: Vec<IpAddr>,
    /// Its address from outside the cluster, with `external`.
    pub external_address: Option<String>,
}

json_fields!(VMInstanceOutputs, host, addresses, external_address);

pub(super) async fn read(from: &Sources<'_>) -> Result<VMInstanceOutputs, Error> {
    let (host, addresses) = (from.host("$").await?, from.pod_addresses("$").await?);
    let strategy = from.field("runStrategy").as_str();
    if addresses.is_empty() && matches!(strategy, Some("Always" | "RerunOnFailure")) {
        return Err(from.pending("the machine's address".into()));
    }
    Ok(VMInstanceOutputs {
        host,
        addresses,
        external_address: from.external_address("$").await?,
    })
}
