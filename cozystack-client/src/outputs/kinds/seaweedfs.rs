use crate::{
    Error,
    outputs::{endpoint::Endpoint, json::json_fields, sources::Sources},
};

/// How to reach a tenant's SeaweedFS. Keys come from a Bucket.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeaweedFSOutputs {
    /// The S3 API, through the ingress.
    pub s3: Endpoint,
}

json_fields!(SeaweedFSOutputs, s3);

pub(super) async fn read(from: &Sources<'_>) -> Result<SeaweedFSOutputs, Error> {
    let s3 = from.ingress_or_own_host("s3").await?;
    Ok(SeaweedFSOutputs { s3 })
}
