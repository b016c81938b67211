use std::{fmt, time::Duration};

use super::{blocker::Blocker, inventory::Inventory};
use crate::{ObjectId, poll::Poll};

/// Why a sync stopped. No variant holds a secret in a form that prints.
///
/// After any of these the inventory still covers all that was written, so another sync can follow.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The set has no object, and syncing it would prune everything.
    #[error(
        "the set is empty, and syncing it would delete all that the inventory owns; if that is meant, call `destroy`"
    )]
    EmptySet,
    /// An object of the set is no usable manifest. Nothing was written.
    #[error("object {} of the set: {reason}", .position + 1)]
    #[non_exhaustive]
    Manifest {
        /// Its position in the set, from 0.
        position: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// The inventory cannot be read or written.
    #[error("the inventory {inventory} cannot be used")]
    #[non_exhaustive]
    Inventory {
        /// The inventory.
        inventory: Inventory,
        /// Why not.
        source: Box<crate::Error>,
    },
    /// The plan is refused, and nothing was written.
    #[error("the sync is refused, and nothing was written:{}", lines(.0))]
    Refused(Vec<Blocker>),
    /// These writes or deletes failed. Others may have succeeded.
    ///
    /// An object that another sync of the set has changed is here too, with
    /// [`Error::Conflict`](crate::Error::Conflict).
    #[error("the sync stopped:{}", pairs(.0))]
    Failed(Vec<(ObjectId, crate::Error)>),
    /// These objects were written, and their status says that they have failed. Nothing was pruned.
    #[error("not all of the set became ready:{}", pairs(.0))]
    Unhealthy(Vec<(ObjectId, String)>),
    /// A wait ran out. What it waited for goes on.
    #[error("gave up waiting after {waited:.0?}:{}", pairs(.pending))]
    #[non_exhaustive]
    Timeout {
        /// How long the wait was.
        waited: Duration,
        /// The objects that it still waited for, and how each stood.
        pending: Vec<(ObjectId, String)>,
    },
    /// A read failed.
    #[error(transparent)]
    Client(#[from] crate::Error),
}

impl Error {
    pub(crate) fn timeout(poll: &Poll, pending: Vec<(ObjectId, String)>) -> Self {
        let waited = poll.elapsed();
        Self::Timeout { waited, pending }
    }

    /// Someone else, such as another sync of the set, has changed these objects.
    pub(crate) fn conflict(objects: Vec<ObjectId>) -> Self {
        let conflict = |object: ObjectId| (object.clone(), crate::Error::conflict(&object));
        Self::Failed(objects.into_iter().map(conflict).collect())
    }

    pub(crate) fn inventory(inventory: &Inventory, source: crate::Error) -> Self {
        Self::Inventory {
            inventory: inventory.clone(),
            source: source.into(),
        }
    }
}

fn pairs(pairs: &[(ObjectId, impl fmt::Display)]) -> String {
    let line = |(object, state): &(ObjectId, _)| {
        let (object, state) = (object.to_string(), format!("{state}"));
        match state.starts_with(&object) {
            true => state,
            false => format!("{object}: {state}"),
        }
    };
    lines(&Vec::from_iter(pairs.iter().map(line)))
}

fn lines(items: &[impl fmt::Display]) -> String {
    const SHOWN: usize = 20;
    let shown = items.iter().take(SHOWN).map(ToString::to_string);
    let rest = (items.len() > SHOWN).then(|| format!("and {} more", items.len() - SHOWN));
    let indented = |item: String| format!("\n  {}", item.replace('\n', "\n  "));
    shown.chain(rest).map(indented).collect()
}
