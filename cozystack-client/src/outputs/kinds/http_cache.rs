use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach an HTTPCache.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HTTPCacheOutputs {
    /// From inside the cluster.
    pub endpoint: Endpoint,
    /// From outside the cluster, with `external`.
    pub external: Option<Endpoint>,
}

json_fields!(HTTPCacheOutputs, endpoint, external);

pub(super) async fn read(from: &Sources<'_>) -> Result<HTTPCacheOutputs, Error> {
    Ok(HTTPCacheOutputs {
        endpoint: from
            .internal_endpoint("$-haproxy", Protocol::HTTP, 80)
            .await?,
        external: from
            .external_endpoint("$-haproxy", Protocol::HTTP, 80)
            .await?,
    })
}
