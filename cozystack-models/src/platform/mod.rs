//! The platform's other API groups: backups, tenant views, security groups and packages.
//!
//! Unlike applications, these are ordinary Kubernetes objects. One type is both read and written,
//! through `kube::Api`. Fields are [`Field`](crate::Field)s, and unknown keys survive.
//!
//! ```
//! use cozystack::platform::{ApplicationRef, Plan};
//!
//! let mut plan = Plan::new("nightly");
//! plan.spec.application_ref.set(ApplicationRef::new("Postgres", "db"));
//! plan.spec.backup_class_name.set("cozy-default");
//! plan.spec.schedule.edit().cron.set("0 3 * * *");
//!
//! let json = serde_json::to_value(&plan)?;
//! assert_eq!(json["apiVersion"], "backups.cozystack.io/v1alpha1");
//! assert_eq!(json["spec"]["schedule"]["cron"], "0 3 * * *");
//! # Ok::<(), serde_json::Error>(())
//! ```

mod conveniences;
pub(crate) mod definitions;
mod generated;
mod object;
pub mod option_set;
pub mod security_group;
mod tenant_views;

pub use generated::*;
use object::resource;
pub use option_set::{OptionSet, OptionSetSpec};
pub use security_group::{SecurityGroup, SecurityGroupSpec};
pub use tenant_views::{TenantModule, TenantModuleStatus, TenantNamespace, TenantSecret};
