use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login, Protocol},
        json::json_fields,
        sources::Sources,
    },
};

/// No replica set has more.
const MAX_MEMBERS: u64 = 50;

/// How to reach a MongoDB. Its URIs name the database of the users.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MongoDBOutputs {
    /// The replica set, or the router of a sharded one.
    pub endpoint: Endpoint,
    /// With `external`: the router, or each member. Members know each other only by their names
    /// inside the cluster, so a member's URI connects to that member alone. Only the primary takes
    /// writes, and it can change: ask each with `hello`.
    pub external: Vec<Endpoint>,
    /// The database administrator. The passwords of `spec.users` are not published.
    pub admin: Login,
    /// The CA in PEM, from 1.7 on. TLS is offered, not required.
    pub ca: Option<String>,
}

json_fields!(MongoDBOutputs, endpoint, external, admin, ca);

pub(super) async fn read(from: &Sources<'_>) -> Result<MongoDBOutputs, Error> {
    let (service, [internal, external], balancers) = if *from.field("sharding") == true {
        (
            "$-mongos",
            ["authSource=admin"; 2],
            vec!["$-external".to_owned()],
        )
    } else {
        let members = 0..from
            .field("replicas")
            .as_u64()
            .unwrap_or(1)
            .min(MAX_MEMBERS);
        let balancers = members.map(|member| format!("$-rs0-{member}")).collect();
        let queries = [
            "authSource=admin&replicaSet=rs0",
            "authSource=admin&directConnection=true",
        ];
        ("$-rs0", queries, balancers)
    };
    let protocol = |query| Protocol::plain("mongodb").with_query(query);
    let username = from.public_entry("$-credentials", "username").await?;
    let password = from.entry("$-credentials", "password").await.map_err(|_| {
        let why = "before v1.6.4 it is published only after a change of the spec";
        from.pending(format!("the administrator's password ({why})"))
    })?;
    let mut addresses = Vec::new();
    for balancer in balancers {
        addresses.extend(
            from.external_endpoint(&balancer, protocol(external), 27017)
                .await?,
        );
    }
    Ok(MongoDBOutputs {
        endpoint: from
            .internal_endpoint(service, protocol(internal), 27017)
            .await?,
        external: addresses,
        admin: Login::new(username, password),
        ca: from.ca(true).await?,
    })
}
