//! A client that is safe on Cozystack's API: previews, writes, waits, outputs and sync.
//!
//! Start at [`Cozystack`], narrow it to a [`Namespace`], and work through [`Apps`]. All of it needs
//! only a tenant's permissions, unless its docs say otherwise. Most programs reach this crate as
//! `cozystack::client`.

mod apps;
mod backups;
mod collection;
mod content;
mod cozystack;
mod diagnosis;
mod error;
mod export;
mod fleet;
mod kind;
mod last_write;
mod namespace;
mod object_id;
mod operate;
pub mod outputs;
mod own_writes;
mod owner;
mod pins;
mod platform;
mod poll;
mod progress;
mod readiness;
mod refusal;
mod release;
pub mod sync;
mod text_diff;
mod transport;
mod warning;
mod watch;
mod write;

use std::{
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub use apps::{Applied, Apps};
pub use cozystack::Cozystack;
pub use diagnosis::{Cause, CauseKind, Diagnosis, RecentEvent, WorkloadKind, WorkloadState};
pub use error::{BoxError, Error, Timeout};
pub use export::{Export, Secrets};
pub use fleet::{Fleet, TenantNode, TenantTree};
pub use kind::Kind;
pub use namespace::Namespace;
pub use object_id::ObjectId;
pub use operate::{
    ApplicationUsage, Power, PowerChange, PowerMethod, PowerState, Quota, QuotaExceeded,
    QuotaLimit, Shortfall, Usage, UsedResources,
};
pub use owner::Owner;
pub use pins::Pin;
pub use progress::{Progress, Waiting};
pub use readiness::Readiness;
pub use refusal::{Allow, Refusal};
pub use warning::Warning;
pub use watch::{Event, Watch};
pub use write::{Action, Preview};

/// What the platform puts on all that belongs to an application.
const KIND_LABEL: &str = "apps.cozystack.io/application.kind";

type Callback<T> = Arc<dyn Fn(&T) + Send + Sync>;

/// Sixteen hexadecimal digits: unique enough, and no secret.
fn random_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// No panic leaves the data behind these mutexes half updated.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
