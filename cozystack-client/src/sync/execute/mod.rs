//! The last step of a sync: record the set, write it stage by stage, wait, and prune.

mod awaited;
mod claims;
mod context;
mod delete;
mod diagnose;
mod lock;
mod send;
mod verify;
mod wait;
mod write;

use std::pin::pin;

use futures::future::{Either, select};

pub(crate) use self::context::Executor;
use self::{context::Progress, lock::Lock};
use super::{
    error::Error,
    event::Event,
    inventory::{Entries, Locking},
    plan::{Steps, Write},
};
use crate::ObjectId;

pub(crate) enum Execution {
    Done,
    /// Another sync has changed these objects since the plan. Nothing of the set was written.
    Stale(Vec<ObjectId>),
}

impl Executor {
    pub(crate) async fn run(&self, steps: &Steps) -> Result<Execution, Error> {
        if self.options.dry_run {
            return Ok(Execution::Done);
        }
        let total = steps.writes.len();
        self.emit(Event::Applying { total });
        let mut progress = Progress::new(steps);
        if steps.needs_lock {
            // Only what gives the inventory its namespace is ever written ahead of it.
            let is_pending = steps.namespaces.is_pending(self.inventory.namespace());
            let ahead = steps
                .writes
                .partition_point(|it| is_pending && it.stage.houses_inventory());
            self.write_stages(&steps.writes[..ahead], steps, &mut progress)
                .await?;
            let stale =
                Box::pin(self.run_locked(&steps.writes[ahead..], steps, &mut progress)).await?;
            if !stale.is_empty() {
                return Ok(Execution::Stale(stale));
            }
        } else {
            Box::pin(self.run_unlocked(steps, &mut progress)).await?;
        }
        self.emit(Event::Done);
        Ok(Execution::Done)
    }

    /// With a ConfigMap inventory. Returns the objects that have changed since the plan, if that
    /// keeps it from starting.
    async fn run_locked(
        &self,
        writes: &[Write],
        steps: &Steps,
        progress: &mut Progress,
    ) -> Result<Vec<ObjectId>, Error> {
        self.prepare_namespace(steps).await?;
        let (lock, before) = Lock::acquire(self, &steps.to_record).await?;
        let outcome = {
            let work = Box::pin(self.work_if_current(writes, steps, before, progress));
            match select(pin!(lock.keep_alive(self.options.destroy)), work).await {
                Either::Left((lost, _)) => Err(lost),
                Either::Right((outcome, _)) => outcome,
            }
        };
        if !outcome.as_ref().is_ok_and(Vec::is_empty) {
            lock.abandon().await;
            return outcome;
        }
        lock.release(&steps.to_forget)
            .await
            .map_err(|error| self.unusable(error))?;
        if self.options.destroy {
            self.config_map()
                .delete_if_empty()
                .await
                .map_err(|error| self.unusable(error))?;
        }
        outcome
    }

    async fn work_if_current(
        &self,
        writes: &[Write],
        steps: &Steps,
        entries: Entries,
        progress: &mut Progress,
    ) -> Result<Vec<ObjectId>, Error> {
        // Every sync that writes changes the ConfigMap, so an unchanged one proves that none ran.
        if entries.version.is_none() || entries.version != steps.baseline.version {
            let stale = self
                .changed_since_plan(&entries.keys, steps, progress)
                .await?;
            if !stale.is_empty() {
                return Ok(stale);
            }
        }
        self.write_and_wait(writes, steps, progress).await?;
        self.prune(steps, progress).await?;
        Ok(Vec::new())
    }

    /// With labels, or with nothing to write. No lock keeps another sync out, so this one looks for
    /// traces of one before it prunes and before it succeeds.
    async fn run_unlocked(&self, steps: &Steps, progress: &mut Progress) -> Result<(), Error> {
        self.write_and_wait(&steps.writes, steps, progress).await?;
        if !steps.deletions.is_empty() {
            self.check_for_rival(steps, progress).await?;
            self.prune(steps, progress).await?;
        }
        let has_waited = self.options.wait && !steps.unready.is_empty();
        if has_waited || !steps.writes.is_empty() || !steps.deletions.is_empty() {
            self.check_for_rival(steps, progress).await?;
        }
        match self.retire_config_map(steps).await {
            Err(crate::Error::Forbidden { .. }) => Ok(()),
            outcome => outcome.map_err(|error| self.unusable(error)),
        }
    }

    async fn write_and_wait(
        &self,
        writes: &[Write],
        steps: &Steps,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        self.write_stages(writes, steps, progress).await?;
        if self.options.wait {
            let mut unready = std::mem::take(&mut progress.unready);
            unready.extend_from_slice(&steps.unready);
            self.wait_ready(unready, steps).await?;
            progress
                .parents
                .retain(|it| !steps.members.contains(&it.target.key));
        }
        Ok(())
    }

    async fn prepare_namespace(&self, steps: &Steps) -> Result<(), Error> {
        let namespace = self.inventory.namespace();
        if steps.namespaces.is_pending(namespace) {
            self.wait_for_namespaces(vec![namespace.to_owned()]).await?;
        }
        if steps.creates_inventory_namespace {
            self.config_map()
                .create_namespace()
                .await
                .map_err(|error| self.unusable(error))?;
        }
        Ok(())
    }

    /// After a move to labels, the former ConfigMap loses what they now cover or what is pruned.
    async fn retire_config_map(&self, steps: &Steps) -> Result<(), crate::Error> {
        let (store, holder) = (self.config_map(), crate::random_id());
        if !steps.to_forget.is_empty()
            && matches!(store.try_lock(&holder, &[]).await?, Locking::Acquired(_))
        {
            store.unlock(&holder, &steps.to_forget).await?;
            store.delete_if_empty().await?;
        }
        Ok(())
    }
}
