//! The outputs of Kafka, RabbitMQ and NATS.

use super::{Endpoint, Login, Users, endpoint::Protocol, sources::Sources};
use crate::Error;

/// A Kafka's bootstrap servers. No listener asks for a login.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KafkaOutputs {
    /// Without TLS.
    pub plain: Endpoint,
    /// With TLS.
    pub tls: Endpoint,
    /// From outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// The brokers' CA in PEM.
    pub ca: String,
}

pub(super) async fn kafka(from: &Sources<'_>) -> Result<KafkaOutputs, Error> {
    let protocol = |tls| Protocol::either(tls, "ssl", "plaintext");
    let host = from.host("$-kafka-bootstrap").await?;
    let external = protocol(from.tls_enabled().unwrap_or(true));
    Ok(KafkaOutputs {
        plain: protocol(false).at(&host, 9092),
        tls: protocol(true).at(host, 9093),
        external: from
            .outside("$-kafka-external-bootstrap", external, 9094)
            .await?,
        ca: from.open_entry("$-cluster-ca-cert", "ca.crt").await?,
    })
}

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

pub(super) async fn rabbitmq(from: &Sources<'_>) -> Result<RabbitMQOutputs, Error> {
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
        users: rabbitmq_users(from).await?,
        ca: from.ca(tls).await?,
    })
}

/// The chart respells a user's name for its Secret, so the Secrets are told apart by their content.
async fn rabbitmq_users(from: &Sources<'_>) -> Result<Users, Error> {
    let mut published: Users = (from.secrets().await?.iter())
        .filter(|(name, _)| name.ends_with("-credentials"))
        .filter_map(|(_, secret)| {
            let name = secret.text("username")?.expose().clone();
            Some((name.clone(), Login::new(name, secret.text("password")?)))
        })
        .collect();
    let take = |name| {
        let missing = || from.pending(format!("the Secret of the user {name:?}"));
        published.remove_entry(name).ok_or_else(missing)
    };
    from.user_names().map(take).collect()
}

/// How to reach a NATS.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NATSOutputs {
    /// For clients.
    pub endpoint: Endpoint,
    /// The same from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// Each of `spec.users`.
    pub users: Users,
    /// The CA in PEM, from 1.7 on, with TLS.
    pub ca: Option<String>,
}

pub(super) async fn nats(from: &Sources<'_>) -> Result<NATSOutputs, Error> {
    let tls = from.tls_enabled().unwrap_or(from.is_external());
    let protocol = Protocol::either(tls, "tls", "nats");
    Ok(NATSOutputs {
        users: from.users(&[]).await?,
        ca: from.ca(tls).await?,
        endpoint: from.inside("$", protocol, 4222).await?,
        external: from.outside("$", protocol, 4222).await?,
    })
}
