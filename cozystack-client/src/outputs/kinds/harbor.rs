use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a Harbor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HarborOutputs {
    /// The registry and its web interface, through the ingress.
    pub endpoint: Endpoint,
    /// The administrator, with the password of the first install.
    pub admin: Login,
}

json_fields!(HarborOutputs, endpoint, admin);

pub(super) async fn read(from: &Sources<'_>) -> Result<HarborOutputs, Error> {
    Ok(HarborOutputs {
        admin: Login::new(
            "admin",
            from.entry("$-credentials", "admin-password").await?,
        ),
        endpoint: from.ingress_or_own_host("$").await?,
    })
}
