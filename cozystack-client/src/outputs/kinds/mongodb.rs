use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login, Protocol},
        sources::Sources,
    },
};

/// No replica set has more.
const MAX_MEMBERS: u64 = 50;

/// How to reach a MongoDB. Its URIs name the replica set and the database of the users.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MongoDBOutputs {
    /// The replica set, or the router of a sharded one.
    pub endpoint: Endpoint,
    /// With `external`: the router, or each member. A driver finds the others from any one.
    pub external: Vec<Endpoint>,
    /// The database administrator. The passwords of `spec.users` are not published.
    pub admin: Login,
    /// The CA in PEM, from 1.7 on. TLS is offered, not required.
    pub ca: Option<String>,
}

pub(super) async fn read(from: &Sources<'_>) -> Result<MongoDBOutputs, Error> {
    let (service, query, balancers) = if *from.field("sharding") == true {
        (
            "$-mongos",
            "authSource=admin",
            vec!["$-external".to_owned()],
        )
    } else {
        let members = 0..from
            .field("replicas")
            .as_u64()
            .unwrap_or(1)
            .min(MAX_MEMBERS);
        let balancers = members.map(|member| format!("$-rs0-{member}")).collect();
        ("$-rs0", "authSource=admin&replicaSet=rs0", balancers)
    };
    let protocol = Protocol::plain("mongodb").with_query(query);
    let username = from.public_entry("$-credentials", "username").await?;
    let password = from.entry("$-credentials", "password").await.map_err(|_| {
        let why = "before v1.6.4 it is published only after a change of the spec";
        from.pending(format!("the administrator's password ({why})"))
    })?;
    let mut external = Vec::new();
    for balancer in balancers {
        external.extend(from.external_endpoint(&balancer, protocol, 27017).await?);
    }
    Ok(MongoDBOutputs {
        endpoint: from.internal_endpoint(service, protocol, 27017).await?,
        external,
        admin: Login::new(username, password),
        ca: from.ca(true).await?,
    })
}
