use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login, Protocol, Users},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a RabbitMQ. With `tls.enabled` every endpoint is the one with TLS.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RabbitMQOutputs {
    /// AMQP.
    pub amqp: Endpoint,
    /// The management API and its web interface.
    pub management: Endpoint,
    /// AMQP from outside the cluster, with `external`.
    pub external_amqp: Option<Endpoint>,
    /// Management from outside the cluster, with `external`.
    pub external_management: Option<Endpoint>,
    /// The administrator that the operator made.
    pub admin: Login,
    /// Each of `spec.users`.
    pub users: Users,
    /// The CA in PEM, with `tls.enabled`.
    pub ca: Option<String>,
}

json_fields!(
    RabbitMQOutputs,
    amqp,
    management,
    external_amqp,
    external_management,
    admin,
    users,
    ca
);

pub(super) async fn read(from: &Sources<'_>) -> Result<RabbitMQOutputs, Error> {
    let tls = from.tls_enabled() == Some(true);
    let (amqp_port, management_port) = if tls { (5671, 15671) } else { (5672, 15672) };
    let amqp = |host: &String| Protocol::either(tls, "amqps", "amqp").at(host, amqp_port);
    let management =
        |host: &String| Protocol::either(tls, "https", "http").at(host, management_port);
    let (host, address) = (from.host("$").await?, from.external_address("$").await?);
    Ok(RabbitMQOutputs {
        amqp: amqp(&host),
        management: management(&host),
        external_amqp: address.as_ref().map(amqp),
        external_management: address.as_ref().map(management),
        admin: from.login("$-default-user").await?,
        users: users(from).await?,
        ca: from.ca(tls).await?,
    })
}

/// The chart respells a user's name for its Secret, so the Secrets are told apart by their content.
async fn users(from: &Sources<'_>) -> Result<Users, Error> {
    let mut published: Users = (from.secrets().await?.iter())
        .filter(|(name, _)| name.ends_with("-credentials"))
        .filter_map(|(_, secret)| {
            let name = secret.text("username")?.expose().clone();
            Some((name.clone(), Login::new(name, secret.text("password")?)))
        })
        .collect();
    let take = |name| {
        let missing = || from.pending(format!("the Secret of the user {name:?}"));
        let (name, login) = published.remove_entry(name).ok_or_else(missing)?;
        from.require_written_password(&login)?;
        Ok((name, login))
    };
    from.user_names().map(take).collect()
}
