use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a Redis or a Valkey.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RedisOutputs {
    /// For reads and writes.
    pub primary: Endpoint,
    /// For reads. With one instance nothing answers here.
    pub replicas: Endpoint,
    /// Sentinel.
    pub sentinel: Endpoint,
    /// The primary from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// The user `default`, with `authEnabled`.
    pub login: Option<Login>,
    /// The CA in PEM, with `tls.enabled`.
    pub ca: Option<String>,
}

json_fields!(
    RedisOutputs,
    primary,
    replicas,
    sentinel,
    external,
    login,
    ca
);

pub(super) async fn read(from: &Sources<'_>) -> Result<RedisOutputs, Error> {
    let tls = from.tls_enabled() == Some(true);
    let protocol = Protocol::either(tls, "rediss", "redis");
    Ok(RedisOutputs {
        login: match *from.field("authEnabled") == true {
            true => Some(Login::new(
                "default",
                from.entry("$-auth", "password").await?,
            )),
            false => None,
        },
        ca: from.ca(tls).await?,
        primary: from.internal_endpoint("rfrm-$", protocol, 6379).await?,
        replicas: from.internal_endpoint("rfrs-$", protocol, 6379).await?,
        sentinel: from.internal_endpoint("rfs-$", protocol, 26379).await?,
        external: from
            .external_endpoint("$-external-lb", protocol, 6379)
            .await?,
    })
}
