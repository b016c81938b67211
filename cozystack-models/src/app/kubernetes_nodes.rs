use crate::{
    Application,
    kinds::KubernetesNodes,
    names::{NameError, PoolName},
};

impl KubernetesNodes {
    /// A pool named `<cluster>-<pool>`, with `spec.cluster` set to match.
    ///
    /// # Errors
    ///
    /// The API would refuse that name, or the cluster's.
    pub fn pool(cluster: &str, pool: &str) -> Result<Self, NameError> {
        let mut nodes = Self::new(PoolName::new(cluster, pool)?.as_str());
        nodes.spec.cluster.set(cluster);
        Ok(nodes)
    }

    /// The name, checked against `spec.cluster`.
    ///
    /// # Errors
    ///
    /// As for [`PoolName::split`].
    pub fn pool_name(&self) -> Result<PoolName, NameError> {
        PoolName::split(
            self.name(),
            self.spec.cluster.as_deref().unwrap_or_default(),
        )
    }
}
