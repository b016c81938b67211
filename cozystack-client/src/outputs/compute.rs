//! The outputs of clusters and virtual machines.

use std::net::IpAddr;

use super::{Kubeconfig, sources::Sources};
use crate::Error;

/// The ways into a managed cluster.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KubernetesOutputs {
    /// The administrator, at the public address.
    pub admin: Kubeconfig,
    /// The administrator, for a program that runs on the platform itself.
    pub admin_in_cluster: Kubeconfig,
    /// The user that no role binding can lock out, at the public address.
    pub super_admin: Kubeconfig,
    /// The same, for a program that runs on the platform itself.
    pub super_admin_in_cluster: Kubeconfig,
}

pub(super) async fn kubernetes(from: &Sources<'_>) -> Result<KubernetesOutputs, Error> {
    let secret = from.named("$-admin-kubeconfig");
    if !from.secrets().await?.contains_key(&secret) {
        let why = "it never comes if no tenant above has the etcd module";
        return Err(from.pending(format!("the Secret {secret:?} ({why})")));
    }
    Ok(KubernetesOutputs {
        admin: kubeconfig(from, &secret, "admin.conf").await?,
        admin_in_cluster: kubeconfig(from, &secret, "admin.svc").await?,
        super_admin: kubeconfig(from, &secret, "super-admin.conf").await?,
        super_admin_in_cluster: kubeconfig(from, &secret, "super-admin.svc").await?,
    })
}

async fn kubeconfig(from: &Sources<'_>, secret: &str, key: &str) -> Result<Kubeconfig, Error> {
    Kubeconfig::parse(from.entry(secret, key).await?).map_err(|why| Error::BadAnswer {
        request: format!("the read of the Secret {secret:?}"),
        reason: format!("the kubeconfig {key} is refused, since {why}"),
    })
}

/// A virtual machine's addresses. Those on extra networks are not published to tenants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VMInstanceOutputs {
    /// Its name inside the cluster.
    pub host: String,
    /// Its addresses inside the cluster. Empty only if `runStrategy` lets it stand still.
    pub addresses: Vec<IpAddr>,
    /// Its address from outside the cluster, with `external`.
    pub external_address: Option<String>,
}

pub(super) async fn virtual_machine(from: &Sources<'_>) -> Result<VMInstanceOutputs, Error> {
    let (host, addresses) = (from.host("$").await?, from.pod_addresses("$").await?);
    let strategy = from.field("runStrategy").as_str();
    if addresses.is_empty() && matches!(strategy, Some("Always" | "RerunOnFailure")) {
        return Err(from.pending("the machine's address".into()));
    }
    Ok(VMInstanceOutputs {
        host,
        addresses,
        external_address: from.external_address("$").await?,
    })
}
