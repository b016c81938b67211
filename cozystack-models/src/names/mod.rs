//! The names that the platform accepts, and the ones that it derives.

mod check;
mod kubernetes_nodes;
mod tenant;
mod virtual_private_cloud;

pub use check::{NameError, check_name};
pub use kubernetes_nodes::PoolName;
pub use tenant::tenant_namespace;
pub use virtual_private_cloud::{subnet_id, vpc_id};
