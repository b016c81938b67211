use std::fmt;

use super::check::{NameError, check_label, check_name};
use crate::kinds::KubernetesNodes;

/// A worker pool's name, `<cluster>-<pool>`, and where it splits.
///
/// The name alone does not give the split: `prod-eu-gpu` may belong to `prod` or to `prod-eu`.
///
/// ```
/// use cozystack::names::PoolName;
///
/// assert_eq!(PoolName::new("prod", "gpu")?.as_str(), "prod-gpu");
/// assert_eq!(PoolName::split("prod-eu-gpu", "prod")?.pool(), "eu-gpu");
/// assert!(PoolName::split("prod-gpu", "dev").is_err());
/// # Ok::<(), cozystack::names::NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PoolName {
    name: String,
    cluster_length: usize,
}

impl PoolName {
    /// Joins the two.
    ///
    /// # Errors
    ///
    /// The API would refuse the result, or the cluster's name.
    pub fn new(cluster: &str, pool: &str) -> Result<Self, NameError> {
        Self::split(&format!("{cluster}-{pool}"), cluster)
    }

    /// Checks a pool's `metadata.name` against its `spec.cluster`.
    ///
    /// # Errors
    ///
    /// The API would refuse either name, or the pool's does not begin with the cluster's and a
    /// hyphen.
    pub fn split(name: &str, cluster: &str) -> Result<Self, NameError> {
        if cluster.is_empty() {
            return Err(NameError::NoCluster);
        }
        check_label(cluster, usize::MAX)?;
        check_name(&KubernetesNodes::definition(), name)?;
        if !name
            .strip_prefix(cluster)
            .is_some_and(|rest| rest.starts_with('-'))
        {
            return Err(NameError::NotInCluster {
                name: name.to_owned(),
                cluster: cluster.to_owned(),
            });
        }
        Ok(Self {
            name: name.to_owned(),
            cluster_length: cluster.len(),
        })
    }

    /// The whole name.
    pub fn as_str(&self) -> &str {
        &self.name
    }

    /// The cluster's name.
    pub fn cluster(&self) -> &str {
        &self.name[..self.cluster_length]
    }

    /// The part after the cluster's name.
    pub fn pool(&self) -> &str {
        &self.name[self.cluster_length + 1..]
    }
}

impl fmt::Display for PoolName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
