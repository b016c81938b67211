use std::time::Duration;

use super::inventory::Policy;
use crate::Allow;

pub(crate) const DEFAULT_FIELD_MANAGER: &str = "cozystack-sync";

/// What the methods of [`Syncer`](super::Syncer) set.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) field_manager: String,
    pub(crate) default_namespace: String,
    pub(crate) policy: Policy,
    pub(crate) dry_run: bool,
    pub(crate) force_conflicts: bool,
    pub(crate) prune: bool,
    /// The set is empty, and the inventory is deleted after the prune.
    pub(crate) destroy: bool,
    pub(crate) wait: bool,
    pub(crate) reconcile_timeout: Duration,
    pub(crate) prune_timeout: Duration,
    pub(crate) concurrency: usize,
    pub(crate) allowed: Vec<Allow>,
}

impl Options {
    pub(crate) fn new(default_namespace: &str) -> Self {
        Self {
            field_manager: DEFAULT_FIELD_MANAGER.to_owned(),
            default_namespace: default_namespace.to_owned(),
            policy: Policy::default(),
            dry_run: false,
            force_conflicts: false,
            prune: true,
            destroy: false,
            wait: true,
            reconcile_timeout: Duration::from_secs(15 * 60),
            prune_timeout: Duration::from_secs(10 * 60),
            concurrency: 16,
            allowed: Vec::new(),
        }
    }

    pub(crate) fn allows(&self, allow: Allow) -> bool {
        self.allowed.contains(&allow)
    }
}
