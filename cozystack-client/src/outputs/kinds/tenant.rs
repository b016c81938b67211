use cozystack_models::names::tenant_namespace;

use crate::{
    Error,
    outputs::{json::json_fields, sources::Sources},
};

/// Where a Tenant's applications go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TenantOutputs {
    /// Its namespace, which exists.
    pub namespace: String,
    /// The domain under which its applications are published.
    pub domain: String,
}

json_fields!(TenantOutputs, namespace, domain);

pub(super) async fn read(from: &Sources<'_>) -> Result<TenantOutputs, Error> {
    let namespace = tenant_namespace(from.namespace(), &from.object().name)
        .map_err(|error| Error::Argument(error.to_string()))?;
    let domain = from.domain_of(&namespace).await?;
    Ok(TenantOutputs { namespace, domain })
}
