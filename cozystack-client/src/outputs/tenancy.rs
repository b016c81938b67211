//! The outputs of a tenant and its modules.

use cozystack_models::{Sensitive, names::tenant_namespace};

use super::{Endpoint, Login, endpoint::Protocol, sources::Sources};
use crate::Error;

/// Where a Tenant's applications go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TenantOutputs {
    /// Its namespace, which exists.
    pub namespace: String,
    /// The domain under which its applications are published.
    pub domain: String,
}

pub(super) async fn tenant(from: &Sources<'_>) -> Result<TenantOutputs, Error> {
    let namespace = tenant_namespace(from.namespace(), &from.object().name)
        .map_err(|error| Error::Argument(error.to_string()))?;
    let domain = from.domain_of(&namespace).await?;
    Ok(TenantOutputs { namespace, domain })
}

/// A tenant's service account, from its Info module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InfoOutputs {
    /// Its bearer token, which has every right in the tenant and its descendants.
    pub token: Sensitive<String>,
    /// The CA of the platform's API in PEM.
    pub ca: String,
}

pub(super) async fn info(from: &Sources<'_>) -> Result<InfoOutputs, Error> {
    Ok(InfoOutputs {
        token: from.entry(from.namespace(), "token").await?,
        ca: from.open_entry(from.namespace(), "ca.crt").await?,
    })
}

/// How to reach a tenant's Etcd. Its client certificates are not published.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EtcdOutputs {
    /// For clients.
    pub endpoint: Endpoint,
}

pub(super) async fn etcd(from: &Sources<'_>) -> Result<EtcdOutputs, Error> {
    let endpoint = from.inside("etcd", Protocol::HTTPS, 2379).await?;
    Ok(EtcdOutputs { endpoint })
}

/// Where a tenant's Ingress listens, on the ports 80 and 443.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IngressOutputs {
    /// Its name inside the cluster.
    pub host: String,
    /// The address at which the tenant's domain must point.
    pub external_address: String,
}

pub(super) async fn ingress(from: &Sources<'_>) -> Result<IngressOutputs, Error> {
    let tenant = from.namespace().strip_prefix("tenant-").unwrap_or_default();
    let service = format!("{tenant}-ingress-controller");
    Ok(IngressOutputs {
        host: from.host(&service).await?,
        external_address: from.address(&service).await?,
    })
}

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

pub(super) async fn monitoring(from: &Sources<'_>) -> Result<MonitoringOutputs, Error> {
    const SECRET: &str = "grafana-admin-password";
    let username = from.open_entry(SECRET, "user").await?;
    Ok(MonitoringOutputs {
        grafana_admin: Login::new(username, from.entry(SECRET, "password").await?),
        grafana: from.site("grafana").await?,
        alerta: from.site("alerta").await?,
    })
}

/// How to reach a tenant's SeaweedFS. Keys come from a Bucket.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeaweedFSOutputs {
    /// The S3 API, through the ingress.
    pub s3: Endpoint,
}

pub(super) async fn seaweedfs(from: &Sources<'_>) -> Result<SeaweedFSOutputs, Error> {
    let s3 = from.site_or_own_host("s3").await?;
    Ok(SeaweedFSOutputs { s3 })
}

/// How to reach a BootBox.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BootBoxOutputs {
    /// From inside the cluster.
    pub endpoint: Endpoint,
    /// Through the ingress.
    pub web: Endpoint,
}

pub(super) async fn bootbox(from: &Sources<'_>) -> Result<BootBoxOutputs, Error> {
    Ok(BootBoxOutputs {
        endpoint: from.inside("bootbox", Protocol::HTTP, 80).await?,
        web: from.site("bootbox").await?,
    })
}
