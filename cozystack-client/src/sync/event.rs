use std::{fmt, sync::Arc};

use cozystack_schema::printable;
use cozystack_validate::Finding;

use super::change::{Change, Kept};
use crate::{Action, ObjectId};

/// One step of a sync, in about the order listed here. It displays as its lines of the log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Planning begins.
    Comparing,
    /// The plan changes no object, and nothing blocks it.
    NoChanges,
    /// The plan has this change.
    Planned(&'a Change),
    /// This object has left the set, and is retained.
    Kept(&'a Kept),
    /// The validator warns of this.
    Warning(&'a Finding),
    /// Writing begins.
    #[non_exhaustive]
    Applying {
        /// How many objects are created or updated.
        total: usize,
    },
    /// An object has been written, or its delete has been accepted.
    #[non_exhaustive]
    Applied {
        /// The object.
        object: &'a ObjectId,
        /// What was done to it.
        action: Action,
    },
    /// An object that is waited for stands differently than before.
    #[non_exhaustive]
    Waiting {
        /// The object.
        object: &'a ObjectId,
        /// How it stands.
        state: &'a str,
    },
    /// An object that was waited for is ready.
    Ready(&'a ObjectId),
    /// Deleting begins.
    #[non_exhaustive]
    Pruning {
        /// How many objects are deleted.
        total: usize,
    },
    /// A deleted object that was waited for is gone.
    Gone(&'a ObjectId),
    /// The plan has been carried out.
    Done,
    /// Part of the plan: this API group is unavailable, so objects of its kinds are not pruned.
    #[non_exhaustive]
    Unavailable {
        /// The group, such as `example.org`.
        group: &'a str,
        /// What the server said.
        reason: &'a str,
    },
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Comparing => f.write_str("comparing with live objects"),
            Self::NoChanges => f.write_str("< no changes detected"),
            Self::Planned(change) => change.fmt(f),
            Self::Kept(kept) => kept.fmt(f),
            Self::Warning(finding) => finding.fmt(f),
            Self::Unavailable { group, reason } => write!(
                f,
                "warning: the API group {} is unavailable, so its kinds are not pruned: {reason}",
                printable(group)
            ),
            Self::Applying { .. } => f.write_str("applying manifests"),
            Self::Applied { object, action } => write!(f, "{action}d {object}"),
            Self::Waiting { object, state } => write!(f, "waiting for {object}: {state}"),
            Self::Ready(object) => write!(f, "{object} is ready"),
            Self::Pruning { .. } => f.write_str("pruning"),
            Self::Gone(object) => write!(f, "{object} is gone"),
            Self::Done => f.write_str("done"),
        }
    }
}

type Listener = Arc<dyn Fn(&Event<'_>) + Send + Sync>;

/// The caller's callbacks.
#[derive(Clone, Default)]
pub(crate) struct Listeners(Vec<Listener>);

impl Listeners {
    pub(crate) fn add(&mut self, listener: Listener) {
        self.0.push(listener);
    }

    pub(crate) fn emit(&self, event: Event<'_>) {
        self.0.iter().for_each(|listener| listener(&event));
    }
}
