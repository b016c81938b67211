use std::fmt;

use cozystack_models::{Application, Observed};

/// One thing that a [`Watch`](crate::Watch) saw.
#[derive(Clone)]
#[non_exhaustive]
pub enum Event<K> {
    /// The application exists, and is new to this watch or has changed.
    Applied(Observed<K>),
    /// The application is gone, or no longer matches. This is its last known state.
    Deleted(Observed<K>),
    /// Every application that existed when the watch began has been reported. It comes once.
    Synced,
}

impl<K: Application> fmt::Debug for Event<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Applied(live) => f.debug_tuple("Applied").field(live).finish(),
            Self::Deleted(last) => f.debug_tuple("Deleted").field(last).finish(),
            Self::Synced => f.write_str("Synced"),
        }
    }
}
