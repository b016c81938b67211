use std::{
    collections::HashMap,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use futures::{StreamExt, future::BoxFuture, stream};

use super::awaited::{Awaited, Goal};
use crate::{
    ObjectId,
    sync::{
        cluster::Cluster,
        error::Error,
        event::{Event, Listeners},
        inventory::{ConfigMapStore, Inventory},
        key::Key,
        live::Live,
        options::Options,
        plan::Steps,
        resource::Target,
    },
};

/// Executes the steps of a plan.
pub(crate) struct Executor {
    pub(super) cluster: Cluster,
    pub(super) inventory: Inventory,
    pub(super) options: Options,
    listeners: Listeners,
}

/// What one execution has done so far.
pub(super) struct Progress {
    /// Each object as its write left it.
    pub(super) written: HashMap<Key, Live>,
    /// Those that their write did not show as ready.
    pub(super) unready: Vec<Target>,
    /// The applications with child releases that are not known to have finished.
    pub(super) parents: Vec<Awaited>,
}

impl Progress {
    pub(super) fn new(steps: &Steps) -> Self {
        let parents = steps.unfinished_parents.iter().cloned();
        Self {
            written: HashMap::new(),
            unready: Vec::new(),
            parents: parents
                .map(|target| Awaited::new(target, Goal::Finished))
                .collect(),
        }
    }
}

impl Executor {
    pub(crate) fn new(
        cluster: Cluster,
        inventory: Inventory,
        options: Options,
        listeners: Listeners,
    ) -> Self {
        Self {
            cluster,
            inventory,
            options,
            listeners,
        }
    }

    pub(super) fn emit(&self, event: Event<'_>) {
        self.listeners.emit(event);
    }

    pub(super) fn config_map(&self) -> ConfigMapStore<'_> {
        let (cluster, inventory) = (&self.cluster, &self.inventory);
        ConfigMapStore { cluster, inventory }
    }

    /// The error for a failed request about the inventory.
    pub(super) fn unusable(&self, error: crate::Error) -> Error {
        Error::inventory(&self.inventory, error)
    }

    /// Runs a write for each item. After a failure no more start, and those under way finish, so
    /// that their outcome is known.
    pub(super) fn write_each<'a, T, U, F>(
        &self,
        items: &'a [T],
        object: fn(&T) -> ObjectId,
        write: impl Fn(&'a T) -> F + Send + Sync + 'a,
    ) -> BoxFuture<'a, Result<Vec<U>, Error>>
    where
        T: Sync,
        U: Send + 'a,
        F: Future<Output = Result<U, crate::Error>> + Send + 'a,
    {
        let concurrency = self.options.concurrency;
        Box::pin(async move {
            let has_failed = AtomicBool::new(false);
            let attempt = |index: usize| {
                let writing = write(&items[index]);
                async move { (index, writing.await) }
            };
            let indices = (0..items.len()).take_while(|_| !has_failed.load(Relaxed));
            let mut outcomes = stream::iter(indices)
                .map(attempt)
                .buffer_unordered(concurrency)
                .boxed();
            let (mut done, mut failures) = (Vec::new(), Vec::new());
            while let Some((index, outcome)) = outcomes.next().await {
                match outcome {
                    Ok(result) => done.push(result),
                    Err(error) => {
                        has_failed.store(true, Relaxed);
                        failures.push((object(&items[index]), error));
                    }
                }
            }
            match failures.is_empty() {
                true => Ok(done),
                false => Err(Error::Failed(failures)),
            }
        })
    }
}
