//! The last step of a sync: record the set, write it stage by stage, wait, and prune.

mod context;
mod delete;
mod pace;
mod send;
mod wait;
mod write;

pub(crate) use self::context::Executor;
use super::{error::Error, event::Event, plan::Steps};

impl Executor {
    pub(crate) async fn run(&self, steps: &Steps) -> Result<(), Error> {
        if self.options.dry_run {
            return Ok(());
        }
        let total = steps.writes.len();
        self.emit(Event::Applying { total });
        // Only what gives the inventory its namespace is ever written ahead of it.
        let is_pending = steps.namespaces.is_pending(self.inventory.namespace());
        let ahead = steps
            .writes
            .partition_point(|it| is_pending && it.stage.houses_inventory());
        let mut unready = self.write_stages(&steps.writes[..ahead], steps).await?;
        self.record(steps).await?;
        unready.extend(self.write_stages(&steps.writes[ahead..], steps).await?);
        if self.options.wait {
            unready.extend_from_slice(&steps.unready);
            self.wait_ready(unready).await?;
        }
        self.prune(steps).await?;
        self.forget(steps).await?;
        self.emit(Event::Done);
        Ok(())
    }

    async fn record(&self, steps: &Steps) -> Result<(), Error> {
        let has_work = steps.records_members || !steps.writes.is_empty();
        let Some(store) = self.config_map().filter(|_| has_work) else {
            return Ok(());
        };
        let namespace = self.inventory.namespace();
        if steps.namespaces.is_pending(namespace) {
            self.wait_for_namespaces(vec![namespace.to_owned()]).await?;
        }
        let record = async {
            if steps.creates_inventory_namespace {
                store.create_namespace().await?;
            }
            store
                .record(&Vec::from_iter(steps.members.iter().cloned()), &[])
                .await
        };
        record
            .await
            .map_err(|error| Error::inventory(&self.inventory, error))
    }

    async fn forget(&self, steps: &Steps) -> Result<(), Error> {
        let forgotten = match self.config_map() {
            Some(store) if self.options.destroy => store.delete(&steps.to_forget).await,
            Some(store) if !steps.to_forget.is_empty() => store.record(&[], &steps.to_forget).await,
            _ => Ok(()),
        };
        forgotten.map_err(|error| Error::inventory(&self.inventory, error))
    }
}
