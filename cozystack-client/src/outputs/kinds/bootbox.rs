use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a BootBox.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BootBoxOutputs {
    /// From inside the cluster.
    pub endpoint: Endpoint,
    /// Through the ingress.
    pub web: Endpoint,
}

json_fields!(BootBoxOutputs, endpoint, web);

pub(super) async fn read(from: &Sources<'_>) -> Result<BootBoxOutputs, Error> {
    Ok(BootBoxOutputs {
        endpoint: from
            .internal_endpoint("bootbox", Protocol::HTTP, 80)
            .await?,
        web: from.ingress_endpoint("bootbox").await?,
    })
}
