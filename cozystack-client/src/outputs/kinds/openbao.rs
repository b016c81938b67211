use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach an OpenBAO. No root token or unseal key is published.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenBAOOutputs {
    /// The API and the web interface, on any instance.
    pub endpoint: Endpoint,
    /// The active instance, with more than one replica.
    pub active: Option<Endpoint>,
    /// Any instance from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
}

json_fields!(OpenBAOOutputs, endpoint, active, external);

pub(super) async fn read(from: &Sources<'_>) -> Result<OpenBAOOutputs, Error> {
    Ok(OpenBAOOutputs {
        endpoint: from.internal_endpoint("$", Protocol::HTTP, 8200).await?,
        active: match from.is_replicated() {
            true => Some(
                from.internal_endpoint("$-active", Protocol::HTTP, 8200)
                    .await?,
            ),
            false => None,
        },
        external: from.external_endpoint("$", Protocol::HTTP, 8200).await?,
    })
}
