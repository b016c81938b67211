//! An in-process Cozystack API behind a real [`kube::Client`], for tests.
//!
//! A [`Simulator`] serves any catalog with the real server's quirks, installs applications as the
//! platform does, and lets a test look behind the API and disturb it. It opens no socket, and all
//! its delays are on [`tokio::time`]. Most programs reach this crate as `cozystack::sim`.
//!
//! ```
//! use cozystack::{Release, catalog, sim::Simulator};
//! use serde_json::json;
//!
//! let sim = Simulator::new(catalog::builtin(Release::V1_7));
//! sim.seed(json!({
//!     "apiVersion": "apps.cozystack.io/v1alpha1", "kind": "Redis",
//!     "metadata": {"name": "cache", "namespace": "tenant-acme"}, "spec": {},
//! }))?;
//! sim.set_default("Redis", "replicas", json!(5))?;
//!
//! assert_eq!(sim.stored("Redis", "tenant-acme", "cache"), Some(json!({})));
//! assert_eq!(sim.effective("Redis", "tenant-acme", "cache").unwrap()["replicas"], 5);
//! # Ok::<(), cozystack::sim::Error>(())
//! ```

mod api;
mod cause;
mod charts;
mod clock;
mod controllers;
mod defaults;
mod disruption;
mod error;
mod fallback;
mod fault;
mod hook;
mod installer;
mod lock;
mod personality;
mod request;
mod role;
mod service;
mod simulator;
mod state;
mod trouble;

pub use disruption::Disruption;
pub use error::Error;
pub use fault::{Fault, FaultKind};
pub use hook::Hook;
pub use installer::Installer;
pub use personality::Personality;
pub use request::Request;
pub use role::Role;
pub use simulator::{Simulator, builder::Builder, flux::FluxLoad};
pub use trouble::Trouble;

/// The namespace of the tenant that every simulator starts with, and its clients' default.
pub const NAMESPACE: &str = "tenant-acme";
