//! Holding a ConfigMap inventory's lock for as long as a sync writes, waits and prunes.

use std::time::Duration;

use tokio::{
    runtime::Handle,
    time::{Instant, sleep, timeout, timeout_at},
};

use super::context::Executor;
use crate::{
    poll::Poll,
    sync::{
        cluster::Cluster,
        error::Error,
        event::Event,
        inventory::{ConfigMapStore, Entries, Inventory, LEASE, Locking},
        key::Key,
    },
};

const RENEW_EVERY: Duration = Duration::from_secs(8);
/// The server's clock is known only to the second, so a holder stops before its lease ends.
const HOLDS_FOR: Duration = LEASE.saturating_sub(Duration::from_secs(3));
/// After a failure the server may be gone, and the lease ends by itself.
const ABANDON_WITHIN: Duration = Duration::from_secs(5);

/// Dropping it, as a cancelled sync does, gives the lock up in the background.
pub(super) struct Lock {
    cluster: Cluster,
    inventory: Inventory,
    holder: String,
    since: Instant,
    may_be_held: bool,
}

impl Lock {
    /// Waits for the lock and records these keys. Also returns what the ConfigMap held before.
    pub(super) async fn acquire(
        executor: &Executor,
        keys: &[Key],
    ) -> Result<(Self, Entries), Error> {
        // It exists before the first request, whose answer may never come.
        let mut lock = Self {
            cluster: executor.cluster.clone(),
            inventory: executor.inventory.clone(),
            holder: crate::random_id(),
            since: Instant::now(),
            may_be_held: true,
        };
        let (object, mut has_waited) = (lock.store().id(), false);
        let mut poll = Poll::within(executor.options.reconcile_timeout);
        loop {
            lock.since = Instant::now();
            let locking = lock.store().try_lock(&lock.holder, keys).await;
            let state = match locking.map_err(|error| executor.unusable(error))? {
                Locking::Acquired(before) => return Ok((lock, before)),
                Locking::Busy(until) => {
                    format!("another sync holds its lock, until {until} unless it renews it")
                }
            };
            if !std::mem::replace(&mut has_waited, true) {
                executor.emit(Event::Waiting {
                    object: &object,
                    state: &state,
                });
            }
            if !poll.pause().await {
                lock.may_be_held = false;
                return Err(Error::timeout(&poll, vec![(object, state)]));
            }
        }
    }

    /// Renews the lease, and returns only once the lock is lost. A destroy may delete the ConfigMap
    /// with its namespace.
    pub(super) async fn keep_alive(&self, is_destroy: bool) -> Error {
        let (mut renewed, mut failure) = (self.since, None);
        loop {
            let renew = async {
                sleep(if failure.is_some() {
                    Duration::from_secs(1)
                } else {
                    RENEW_EVERY
                })
                .await;
                (Instant::now(), self.store().renew(&self.holder).await)
            };
            let renewal = timeout_at(renewed + HOLDS_FOR, renew).await;
            match renewal {
                Ok((at, Ok(is_held))) if is_held.unwrap_or(is_destroy) => {
                    (renewed, failure) = (at, None)
                }
                Ok((_, Err(error))) => failure = Some(error),
                Ok(_) => return Error::conflict(vec![self.store().id()]),
                Err(_) => {
                    let unrenewed = || {
                        crate::Error::Argument(format!(
                            "its lock could not be renewed within {HOLDS_FOR:?}; sync again"
                        ))
                    };
                    return Error::inventory(&self.inventory, failure.unwrap_or_else(unrenewed));
                }
            }
        }
    }

    /// Gives the lock up, and removes these entries.
    pub(super) async fn release(mut self, keys: &[Key]) -> Result<(), crate::Error> {
        self.store().unlock(&self.holder, keys).await?;
        self.may_be_held = false;
        Ok(())
    }

    pub(super) async fn abandon(self) {
        _ = timeout(ABANDON_WITHIN, self.release(&[])).await;
    }

    fn store(&self) -> ConfigMapStore<'_> {
        ConfigMapStore {
            cluster: &self.cluster,
            inventory: &self.inventory,
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let (true, Ok(runtime)) = (self.may_be_held, Handle::try_current()) {
            let (cluster, inventory, holder) = (
                self.cluster.clone(),
                self.inventory.clone(),
                self.holder.clone(),
            );
            runtime.spawn(async move {
                let store = ConfigMapStore {
                    cluster: &cluster,
                    inventory: &inventory,
                };
                _ = timeout(ABANDON_WITHIN, store.unlock(&holder, &[])).await;
            });
        }
    }
}
