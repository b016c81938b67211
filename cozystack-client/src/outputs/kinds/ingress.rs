use crate::{
    Error,
    outputs::{json::json_fields, sources::Sources},
};

/// Where a tenant's Ingress listens, on the ports 80 and 443.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IngressOutputs {
    /// Its name inside the cluster.
    pub host: String,
    /// The address at which the tenant's domain must point.
    pub external_address: String,
}

json_fields!(IngressOutputs, host, external_address);

pub(super) async fn read(from: &Sources<'_>) -> Result<IngressOutputs, Error> {
    let tenant = from.namespace().strip_prefix("tenant-").unwrap_or_default();
    let service = format!("{tenant}-ingress-controller");
    Ok(IngressOutputs {
        host: from.host(&service).await?,
        external_address: from.address(&service).await?,
    })
}
