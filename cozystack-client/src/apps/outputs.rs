//! Outputs.

use std::time::Duration;

use cozystack_models::{Application, Observed};

use super::Apps;
use crate::{
    Error, Waiting,
    outputs::{HasOutputs, Published, Sources},
};

/// Outputs. Credentials and untyped calls take the role `use`, and addresses only `view`.
impl<K: HasOutputs> Apps<K> {
    /// Reads how to reach the application.
    ///
    /// The answer is whole, and belongs to the current spec: every user has the password that is
    /// in force, and an `external` application has its address.
    ///
    /// ```no_run
    /// # use cozystack::{client::{Apps, Error}, kinds::Postgres};
    /// # async fn run(databases: Apps<Postgres>) -> Result<(), Error> {
    /// let db = databases.outputs("orders").await?;
    /// let uri = db.primary.uri_to(&db.users["app"], "orders");
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutputsPending`] names what is still missing, which may be the outcome of the last
    /// write; [`published`](Self::published) shows what there is meanwhile. [`Error::NotFound`] and
    /// [`Error::Forbidden`] mean what they say.
    pub async fn outputs(&self, name: &str) -> Result<K::Outputs, Error> {
        let read = async { self.outputs_of(&self.get(name).await?).await };
        self.transport().limit(read).await
    }

    /// Waits until the Helm release of the current spec is installed and its outputs are whole. The
    /// workloads behind them may still be starting.
    ///
    /// # Errors
    ///
    /// Those of [`wait_ready`](Self::wait_ready), and [`Error::Forbidden`] at once if the caller may
    /// not read an output.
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
        let catalog = self.current_catalog().await?;
        let sources = Sources::new(self.namespace().reader(), &catalog, live)?;
        let outputs = K::read(&sources).await?;
        sources.require_outcome().map(|()| outputs)
    }
}

impl<K: Application> Apps<K> {
    /// Reads the application's Secrets and Services as they are now, for any kind. Unlike
    /// [`outputs`](Self::outputs), it does not check that a password in them is in force.
    ///
    /// # Errors
    ///
    /// [`Error::NotFound`], and [`Error::Forbidden`] below the role `use`.
    pub async fn published(&self, name: &str) -> Result<Published, Error> {
        let read = async {
            let (live, catalog) = (self.get(name).await?, self.current_catalog().await?);
            Sources::new(self.namespace().reader(), &catalog, &live)?
                .published()
                .await
        };
        self.transport().limit(read).await
    }
}
