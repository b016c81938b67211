use serde_json::json;

use crate::{
    Error,
    backups::Backups,
    outputs::{
        endpoint::{Endpoint, Protocol, Users},
        json::json_fields,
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

json_fields!(
    PostgresOutputs,
    primary,
    replicas,
    any_instance,
    external,
    users,
    ca
);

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
    if from.user_names().next().is_none() {
        return Ok(Users::new());
    }
    let name = from.resolve("$-credentials");
    if let Some(secret) = from.secrets().await?.get(&name)
        && secret.annotation_keys.contains(CREDENTIALS_PENDING)
    {
        return Err(from.pending(format!("the end of the restore behind the Secret {name:?}")));
    }
    if from.field("bootstrap")["enabled"] == true {
        require_restored_passwords(from).await?;
    }
    from.users(&[]).await
}

/// While `bootstrap.enabled` is on, the chart publishes passwords but sets none: each role has the
/// one that it had in the backup. So only a password that the backup's spec stated is right.
async fn require_restored_passwords(from: &Sources<'_>) -> Result<(), Error> {
    let backups = Backups {
        transport: from.reader.transport,
        app: from.object().clone(),
    };
    let backup = json!(backups.last_restored().await?);
    let restored = &backup["status"]["underlyingResources"];
    let is_in_force = |user: &&str| {
        // With no record of the backup, the spec is all that anyone has said about its passwords.
        from.written_password(user).is_some_and(|written| {
            restored.is_null() || restored["users"][*user]["password"] == written
        })
    };
    match from.user_names().find(|user| !is_in_force(user)) {
        None => Ok(()),
        Some(user) => Err(from.pending(format!(
            "the password of the user {user:?} (a restored database gets it once `bootstrap.enabled` is off; first list every restored database in `databases`, or it is dropped)"
        ))),
    }
}
