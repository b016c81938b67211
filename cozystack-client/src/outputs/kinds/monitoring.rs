use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login},
        json::json_fields,
        sources::Sources,
    },
};

/// How to reach a tenant's Monitoring.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MonitoringOutputs {
    /// Grafana, through the ingress.
    pub grafana: Endpoint,
    /// Grafana's administrator.
    pub grafana_admin: Login,
    /// Alerta, through the ingress.
    pub alerta: Endpoint,
    /// Alerta's administrator, which v1.6.6 and v1.7.3 are the first to publish.
    pub alerta_admin: Option<Login>,
}

json_fields!(
    MonitoringOutputs,
    grafana,
    grafana_admin,
    alerta,
    alerta_admin
);

pub(super) async fn read(from: &Sources<'_>) -> Result<MonitoringOutputs, Error> {
    const ALERTA_SECRET: &str = "alerta-admin-password";
    Ok(MonitoringOutputs {
        grafana_admin: login(from, "grafana-admin-password").await?,
        grafana: from.ingress_endpoint("grafana").await?,
        alerta: from.ingress_endpoint("alerta").await?,
        alerta_admin: match from.secrets().await?.contains_key(ALERTA_SECRET) {
            true => Some(login(from, ALERTA_SECRET).await?),
            false => None,
        },
    })
}

async fn login(from: &Sources<'_>, secret: &str) -> Result<Login, Error> {
    let username = from.public_entry(secret, "user").await?;
    Ok(Login::new(username, from.entry(secret, "password").await?))
}
