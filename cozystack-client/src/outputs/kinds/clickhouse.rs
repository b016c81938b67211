use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Protocol, Users},
        json::json_fields,
        sources::Sources,
    },
};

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

json_fields!(ClickHouseOutputs, http, native, users);

pub(super) async fn read(from: &Sources<'_>) -> Result<ClickHouseOutputs, Error> {
    let users = from.users(&["backup"]).await?;
    let host = from.host("chendpoint-$").await?;
    Ok(ClickHouseOutputs {
        http: Protocol::HTTP.at(&host, 8123),
        native: Protocol::plain("clickhouse").at(host, 9000),
        users,
    })
}
