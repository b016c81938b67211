use crate::{
    Error,
    outputs::{json::json_fields, kubeconfig::Kubeconfig, sources::Sources},
};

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

json_fields!(
    KubernetesOutputs,
    admin,
    admin_in_cluster,
    super_admin,
    super_admin_in_cluster
);

pub(super) async fn read(from: &Sources<'_>) -> Result<KubernetesOutputs, Error> {
    let secret = from.resolve("$-admin-kubeconfig");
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
