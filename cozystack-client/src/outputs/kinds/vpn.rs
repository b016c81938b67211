use std::collections::BTreeMap;

use cozystack_models::Sensitive;

use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to join a VPN.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VPNOutputs {
    /// Each user's `ss://` URL, which holds the password.
    pub urls: BTreeMap<String, Sensitive<String>>,
    /// The address at which the host name in those URLs must point.
    pub external: Endpoint,
}

json_fields!(VPNOutputs, urls, external);

pub(super) async fn read(from: &Sources<'_>) -> Result<VPNOutputs, Error> {
    let mut urls = BTreeMap::new();
    for user in from.user_names() {
        urls.insert(user.to_owned(), from.entry("$-urls", user).await?);
    }
    let external = Protocol::TCP.at(from.address("$-vpn").await?, 40000);
    Ok(VPNOutputs { urls, external })
}
