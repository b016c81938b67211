//! Flux's work queue, and what its workers are doing.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use super::{object::Key, record::Accounts, release::HelmRelease};

/// The platform starts helm-controller with `--concurrent=5`.
pub(crate) const WORKERS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Install,
    Upgrade,
    Uninstall,
}

impl Action {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Install => "install",
            Self::Upgrade => "upgrade",
            Self::Uninstall => "uninstall",
        }
    }

    /// The reason of the outcome's conditions and Event.
    pub(crate) fn reason(self, succeeded: bool) -> String {
        let outcome = if succeeded { "Succeeded" } else { "Failed" };
        let name = self.as_str();
        format!("{}{}{outcome}", name[..1].to_uppercase(), &name[1..])
    }
}

/// One Helm action. It holds a worker, and runs to its end whatever becomes of the HelmRelease.
pub(crate) struct Attempt {
    pub(crate) action: Action,
    /// The HelmRelease as the worker read it, and its `resourceVersion` then.
    pub(crate) release: HelmRelease,
    pub(crate) began_from: u64,
    pub(crate) started: Duration,
    /// Whether Helm has changed the chart's objects, and now waits for them.
    pub(crate) applied: bool,
    /// What the database will accept once the chart's hook has run.
    pub(crate) accounts: Option<Accounts>,
}

/// As in client-go, a key is queued once, and one that is added while it is worked on comes again.
#[derive(Default)]
pub(crate) struct WorkQueue {
    order: VecDeque<Key>,
    dirty: BTreeSet<Key>,
    /// When each key is next added by itself.
    pub(super) timers: BTreeMap<Key, Duration>,
    pub(crate) attempts: BTreeMap<Key, Attempt>,
    /// Whether a test's unseen releases take every worker that comes free.
    pub(crate) held: bool,
    /// The most attempts that could each wait for a child release, at one moment so far.
    pub(crate) most_parents: usize,
}

impl WorkQueue {
    pub(crate) fn waiting(&self) -> usize {
        self.dirty.len()
    }

    pub(super) fn add(&mut self, key: &Key) {
        if self.dirty.insert(key.clone()) && !self.attempts.contains_key(key) {
            self.order.push_back(key.clone());
        }
    }

    /// The next key, if a worker is free for it.
    pub(crate) fn take(&mut self) -> Option<Key> {
        if self.held || self.attempts.len() >= WORKERS {
            return None;
        }
        let key = self.order.pop_front()?;
        self.dirty.remove(&key);
        Some(key)
    }

    /// Puts a key whose attempt has ended back in line, if it was added meanwhile.
    pub(crate) fn done(&mut self, key: &Key) {
        if self.dirty.remove(key) {
            self.add(key);
        }
    }

    /// Drops a key's attempt, its place and its timer.
    pub(crate) fn forget(&mut self, key: &Key) {
        self.attempts.remove(key);
        self.timers.remove(key);
        if self.dirty.remove(key) {
            self.order.retain(|each| each != key);
        }
    }
}
