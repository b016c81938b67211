//! How to reach an application: its hosts, ports, logins and certificates.
//!
//! [`Apps::outputs`](crate::Apps::outputs) reads them, and
//! [`Apps::wait_outputs`](crate::Apps::wait_outputs) waits for them. Every password, key and URI
//! with a password in it is a [`Sensitive`](cozystack_models::Sensitive), which does not print.

mod dynamic;
mod endpoint;
mod has_outputs;
mod json;
mod kinds;
mod kubeconfig;
mod published;
mod sources;

pub use dynamic::DynamicOutputs;
pub use endpoint::{Endpoint, Login, Users};
pub use has_outputs::HasOutputs;
pub use kinds::*;
pub use kubeconfig::Kubeconfig;
pub use published::{Published, PublishedSecret};
pub(crate) use sources::Sources;
