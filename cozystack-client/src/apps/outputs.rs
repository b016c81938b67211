//! The methods of [`Apps`] that read outputs.

use std::time::Duration;

use cozystack_models::{Application, Observed};
use cozystack_schema::Catalog;

use super::Apps;
use crate::{
    Error, Waiting,
    outputs::{HasOutputs, Published, Sources},
    platform::served,
};

/// Outputs. Credentials and untyped calls take the role `use`, and addresses only `view`.
impl<K: HasOutputs> Apps<K> {
    /// Reads how to reach the application.
    ///
    /// The answer is whole: every user of the spec has a password, and an `external` application
    /// has its address. Until then this fails with [`Error::OutputsPending`], which names what is
    /// missing, and [`published`](Self::published) shows what there is.
    ///
    /// ```no_run
    /// # use cozystack_client::{Apps, Error};
    /// # use cozystack_models::kinds::Postgres;
    /// # async fn run(databases: Apps<Postgres>) -> Result<(), Error> {
    /// let db = databases.outputs("orders").await?;
    /// let uri = db.primary.uri_to(&db.users["app"], "orders");
    /// # Ok(()) }
    /// ```
    pub async fn outputs(&self, name: &str) -> Result<K::Outputs, Error> {
        self.outputs_of(&self.get(name).await?).await
    }

    /// Waits until the release of the current spec is installed and its outputs are whole. The
    /// workloads behind them may still be starting.
    pub async fn wait_outputs(&self, name: &str, timeout: Duration) -> Result<K::Outputs, Error> {
        let mut wait = self.start_wait(name, timeout);
        loop {
            let live = wait.until_ready().await?;
            let read = async {
                match self.outputs_of(&live).await {
                    Err(Error::OutputsPending { missing, .. }) => Ok(Err(missing)),
                    other => other.map(Ok),
                }
            };
            match wait.attempt(read).await? {
                Some(Ok(outputs)) => return Ok(outputs),
                Some(Err(missing)) => wait.pause(Waiting::Outputs(missing)).await?,
                None => {}
            }
        }
    }

    async fn outputs_of(&self, live: &Observed<K>) -> Result<K::Outputs, Error> {
        K::read(&self.sources(live, &self.current_catalog().await?)?).await
    }
}

impl<K: Application> Apps<K> {
    /// Reads the application's Secrets and Services as they are now, for any kind. It takes the
    /// role `use`.
    pub async fn published(&self, name: &str) -> Result<Published, Error> {
        let (live, catalog) = (self.get(name).await?, self.current_catalog().await?);
        self.sources(&live, &catalog)?.published().await
    }

    fn sources<'a>(
        &'a self,
        live: &'a Observed<K>,
        catalog: &'a Catalog,
    ) -> Result<Sources<'a>, Error> {
        let (object, definition) = (self.id(live.name()), served(catalog, self.kind())?);
        Ok(Sources::new(
            self.transport(),
            object,
            definition,
            catalog.release(),
            live.spec_json()?,
        ))
    }
}
