use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol, Users},
        sources::Sources,
    },
};

/// The chart puts this on the Secret while a restore has not set its passwords yet.
const CREDENTIALS_PENDING: &str = "postgres.cozystack.io/credentials-pending";

/// How to reach a Postgres. Its URIs ask for `sslmode=require`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PostgresOutputs {
    /// For reads and writes.
    pub primary: Endpoint,
    /// For reads. With one instance nothing answers here.
    pub replicas: Endpoint,
    /// For reads, from the primary or a replica.
    pub any_instance: Endpoint,
    /// The primary from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// Each of `spec.users`. The superuser is not published.
    pub users: Users,
    /// The CA in PEM, from 1.7 on.
    pub ca: Option<String>,
}

pub(super) async fn read(from: &Sources<'_>) -> Result<PostgresOutputs, Error> {
    let protocol = Protocol::secure("postgresql").with_query("sslmode=require");
    Ok(PostgresOutputs {
        users: users(from).await?,
        ca: from.ca(true).await?,
        primary: from.internal_endpoint("$-rw", protocol, 5432).await?,
        replicas: from.internal_endpoint("$-ro", protocol, 5432).await?,
        any_instance: from.internal_endpoint("$-r", protocol, 5432).await?,
        external: from
            .external_endpoint("$-external-write", protocol, 5432)
            .await?,
    })
}

async fn users(from: &Sources<'_>) -> Result<Users, Error> {
    let name = from.resolve("$-credentials");
    if from.user_names().next().is_some()
        && let Some(secret) = from.secrets().await?.get(&name)
        && secret.annotation_keys.contains(CREDENTIALS_PENDING)
    {
        return Err(from.pending(format!("the end of the restore behind the Secret {name:?}")));
    }
    from.users(&[]).await
}
