use cozystack_models::Sensitive;

use crate::{Error, outputs::sources::Sources};

/// A tenant's service account, from its Info module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InfoOutputs {
    /// Its bearer token, which has every right in the tenant and its descendants.
    pub token: Sensitive<String>,
    /// The CA of the platform's API in PEM.
    pub ca: String,
}

pub(super) async fn read(from: &Sources<'_>) -> Result<InfoOutputs, Error> {
    Ok(InfoOutputs {
        token: from.entry(from.namespace(), "token").await?,
        ca: from.public_entry(from.namespace(), "ca.crt").await?,
    })
}
