use serde_json::Value;

use super::Simulator;
use crate::{
    Error, Hook,
    controllers::events,
    state::{object::Key, queue::WORKERS},
};

/// What Flux's workers are doing. Made by [`Simulator::flux`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FluxLoad {
    /// How many of the five workers are taken.
    pub busy: usize,
    /// How many HelmReleases wait for a worker.
    pub queued: usize,
    /// The most workers that were ever held at once by kinds whose chart makes HelmReleases of its
    /// own. At five, none is left for those, and Flux stalls until Helm's timeout.
    pub most_parents: usize,
}

/// Flux and Helm.
impl Simulator {
    /// Gives each of Flux's workers, as soon as it is free, to other tenants' slow installs. Until
    /// [`free_flux`](Self::free_flux), no attempt or uninstall starts, and no finalizer comes back.
    pub fn keep_flux_busy(&self) {
        self.change(|state| state.queue.held = true);
    }

    /// Lets Flux work through its queue.
    pub fn free_flux(&self) {
        self.change(|state| state.queue.held = false);
    }

    /// How loaded Flux is.
    pub fn flux(&self) -> FluxLoad {
        let queue = &self.0.api().state.queue;
        FluxLoad {
            busy: if queue.held {
                WORKERS
            } else {
                queue.attempts.len()
            },
            queued: queue.waiting(),
            most_parents: queue.most_parents,
        }
    }

    /// Decides what an application's hook does from now on, in an attempt that is under way too.
    /// The application need not exist yet.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKind`] if the catalog lacks the kind.
    pub fn set_hook(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        hook: Hook,
    ) -> Result<(), Error> {
        let key = Key::new(namespace, &self.catalog().require(kind)?.release_name(name));
        self.change(|state| state.hooks.insert(key, hook));
        Ok(())
    }

    /// The spec that really runs: the one that Helm last applied, with no default filled in. It is
    /// still there after a delete that skipped the uninstall.
    pub fn running(&self, kind: &str, namespace: &str, name: &str) -> Option<Value> {
        let state = &self.0.api().state;
        let record = state.record_of(kind, namespace, name)?;
        (!record.purged).then(|| record.values.clone())
    }

    /// The newest revision in Helm's own record of an application, until it is uninstalled.
    pub fn helm_revision(&self, kind: &str, namespace: &str, name: &str) -> Option<u32> {
        Some(
            self.0
                .api()
                .state
                .record_of(kind, namespace, name)?
                .revision,
        )
    }

    /// Every workload whose application is gone, as `Redis tenant-acme/cache`.
    pub fn orphans(&self) -> Vec<String> {
        let state = &self.0.api().state;
        (state.records.values())
            .filter(|it| !it.kind.is_empty() && !state.releases.contains_key(&it.key))
            .map(|it| format!("{} {}/{}", it.kind, it.key.namespace, it.name))
            .collect()
    }

    /// The password that a Postgres really accepts from a user. After a restore or a failed hook,
    /// its Secret can hold another.
    pub fn database_password(&self, namespace: &str, name: &str, user: &str) -> Option<String> {
        let state = &self.0.api().state;
        let mut records = state.records_named(namespace, name);
        records.find_map(|it| it.accounts.get(user)).cloned()
    }

    /// Removes every Event, as the API server does with each after an hour.
    pub fn drop_events(&self) {
        self.change(events::drop_all);
    }

    /// While this is on, no Event is recorded, as for an object that has hit the rate limit.
    pub fn lose_events(&self, lose: bool) {
        self.change(|state| state.recorder.loses_all = lose);
    }
}
