//! Makes a cluster match a set of objects: diff, apply, wait, prune.
//!
//! A set may mix Cozystack applications and ordinary Kubernetes objects. Start at
//! [`Cozystack::sync`](crate::Cozystack::sync).
//!
//! ```no_run
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! use cozystack::{
//!     client::{Cozystack, sync::Inventory},
//!     validate::Manifests,
//! };
//!
//! let objects = Manifests::from_path("deploy")?.objects()?;
//! Cozystack::connect()
//!     .await?
//!     .sync(Inventory::labels("tenant-acme", "shop"))
//!     .on_log(|line| println!("{line}"))
//!     .run(&objects)
//!     .await?;
//! # Ok(()) }
//! ```

// A sync is three steps. Only `read` and `execute` do I/O, and both go through `cluster`.
mod execute;
mod plan;
mod read;

mod blocker;
mod change;
mod cluster;
mod error;
mod event;
mod fields;
mod inventory;
mod key;
mod live;
mod mask;
mod options;
mod report;
mod resource;
mod retention;
mod set;
mod status;
mod syncer;
mod volumes;

pub use blocker::{Blocker, Lift, Reason};
pub use change::{Change, Kept};
pub use error::Error;
pub use event::Event;
pub use inventory::{Inventory, Policy};
pub use report::Plan;
pub use syncer::Syncer;
