//! Makes a cluster match a set of objects: diff, apply, wait, prune.
//!
//! A set may mix Cozystack applications and ordinary Kubernetes objects. Start at
//! [`Cozystack::sync`](crate::Cozystack::sync).
//!
//! ```no_run
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! use cozystack_client::{Cozystack, sync::Inventory};
//! use cozystack_validate::Manifests;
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

mod apply;
mod blocker;
mod change;
mod diff;
mod discovery;
mod error;
mod event;
mod inventory;
mod key;
mod live;
mod mask;
mod namespaces;
mod order;
mod parallel;
mod permissions;
mod plan;
mod prune;
mod set;
mod survey;
mod syncer;
mod wait;

pub use blocker::{Blocker, Lift, Reason};
pub use change::{Change, Kept};
pub use error::Error;
pub use event::Event;
pub use inventory::{Inventory, Policy};
pub use plan::Plan;
pub use syncer::Syncer;
