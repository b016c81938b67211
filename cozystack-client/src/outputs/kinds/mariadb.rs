use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol, Users},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a MariaDB. Drivers spell TLS differently, so its `mysql://` URIs say nothing of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MariaDBOutputs {
    /// For reads and writes.
    pub primary: Endpoint,
    /// For reads, with more than one replica.
    pub replicas: Option<Endpoint>,
    /// The primary from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// Each of `spec.users`, and `root`.
    pub users: Users,
    /// The CA in PEM, from 1.7 on.
    pub ca: Option<String>,
}

json_fields!(MariaDBOutputs, primary, replicas, external, users, ca);

pub(super) async fn read(from: &Sources<'_>) -> Result<MariaDBOutputs, Error> {
    let protocol = Protocol::either(from.field("tls")["required"] == true, "mysql", "mysql");
    let primary = if from.is_replicated() {
        "$-primary"
    } else {
        "$"
    };
    Ok(MariaDBOutputs {
        users: from.users(&["root"]).await?,
        ca: from.ca(true).await?,
        primary: from.internal_endpoint(primary, protocol, 3306).await?,
        replicas: match from.is_replicated() {
            true => Some(
                from.internal_endpoint("$-secondary", protocol, 3306)
                    .await?,
            ),
            false => None,
        },
        external: from.external_endpoint(primary, protocol, 3306).await?,
    })
}
