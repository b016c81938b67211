use crate::{
    Error,
    outputs::{
        endpoint::{Endpoint, Login},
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
}

pub(super) async fn read(from: &Sources<'_>) -> Result<MonitoringOutputs, Error> {
    const SECRET: &str = "grafana-admin-password";
    let username = from.public_entry(SECRET, "user").await?;
    Ok(MonitoringOutputs {
        grafana_admin: Login::new(username, from.entry(SECRET, "password").await?),
        grafana: from.ingress_endpoint("grafana").await?,
        alerta: from.ingress_endpoint("alerta").await?,
    })
}
