//! The outputs of Postgres, MariaDB, MongoDB, ClickHouse and FoundationDB.

use super::{Endpoint, Login, Users, endpoint::Protocol, sources::Sources};
use crate::Error;

/// No replica set has more.
const MAX_MONGODB_MEMBERS: u64 = 50;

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

pub(super) async fn postgres(from: &Sources<'_>) -> Result<PostgresOutputs, Error> {
    let protocol = Protocol::secure("postgresql").with_query("sslmode=require");
    Ok(PostgresOutputs {
        users: from.users(&[]).await?,
        ca: from.ca(true).await?,
        primary: from.inside("$-rw", protocol, 5432).await?,
        replicas: from.inside("$-ro", protocol, 5432).await?,
        any_instance: from.inside("$-r", protocol, 5432).await?,
        external: from.outside("$-external-write", protocol, 5432).await?,
    })
}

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

pub(super) async fn mariadb(from: &Sources<'_>) -> Result<MariaDBOutputs, Error> {
    let protocol = Protocol::either(from.field("tls")["required"] == true, "mysql", "mysql");
    let primary = if from.is_replicated() {
        "$-primary"
    } else {
        "$"
    };
    Ok(MariaDBOutputs {
        users: from.users(&["root"]).await?,
        ca: from.ca(true).await?,
        primary: from.inside(primary, protocol, 3306).await?,
        replicas: match from.is_replicated() {
            true => Some(from.inside("$-secondary", protocol, 3306).await?),
            false => None,
        },
        external: from.outside(primary, protocol, 3306).await?,
    })
}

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

pub(super) async fn mongodb(from: &Sources<'_>) -> Result<MongoDBOutputs, Error> {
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
            .min(MAX_MONGODB_MEMBERS);
        let balancers = members.map(|member| format!("$-rs0-{member}")).collect();
        ("$-rs0", "authSource=admin&replicaSet=rs0", balancers)
    };
    let protocol = Protocol::plain("mongodb").with_query(query);
    let username = from.open_entry("$-credentials", "username").await?;
    let password = from.entry("$-credentials", "password").await.map_err(|_| {
        let why = "before v1.6.4 it is published only after a change of the spec";
        from.pending(format!("the administrator's password ({why})"))
    })?;
    let mut external = Vec::new();
    for balancer in balancers {
        external.extend(from.outside(&balancer, protocol, 27017).await?);
    }
    Ok(MongoDBOutputs {
        endpoint: from.inside(service, protocol, 27017).await?,
        external,
        admin: Login::new(username, password),
        ca: from.ca(true).await?,
    })
}

/// How to reach a ClickHouse.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClickHouseOutputs {
    /// The HTTP interface.
    pub http: Endpoint,
    /// The native protocol.
    pub native: Endpoint,
    /// Each of `spec.users`, and `backup`.
    pub users: Users,
}

pub(super) async fn clickhouse(from: &Sources<'_>) -> Result<ClickHouseOutputs, Error> {
    let users = from.users(&["backup"]).await?;
    let host = from.host("chendpoint-$").await?;
    Ok(ClickHouseOutputs {
        http: Protocol::HTTP.at(&host, 8123),
        native: Protocol::plain("clickhouse").at(host, 9000),
        users,
    })
}

/// How to reach a FoundationDB. Before v1.6.4 a tenant is forbidden to read this.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundationDBOutputs {
    /// The content of `fdb.cluster`. It changes when coordinators move.
    pub cluster_file: String,
}

pub(super) async fn foundationdb(from: &Sources<'_>) -> Result<FoundationDBOutputs, Error> {
    let file = from.config_map("$-config").await?.remove("cluster-file");
    let file = file.filter(|file| !file.is_empty());
    let cluster_file = file.ok_or_else(|| from.pending("the cluster file".into()))?;
    Ok(FoundationDBOutputs { cluster_file })
}
