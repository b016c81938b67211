//! Diagnosis and VM power.

mod vm_instance;

use cozystack_models::Application;

use super::Apps;
use crate::{
    Error, Readiness,
    diagnosis::Diagnosis,
    operate::{self, Subject},
};

/// Diagnosis.
impl<K: Application> Apps<K> {
    /// Says why an application is not ready, the most likely cause first, each with what to do.
    /// It takes the role `view`, and about ten requests.
    ///
    /// ```no_run
    /// # use cozystack::{client::{Apps, Error}, kinds::Postgres};
    /// # async fn run(databases: Apps<Postgres>) -> Result<(), Error> {
    /// let diagnosis = databases.diagnose("orders").await?;
    /// if !diagnosis.is_healthy() {
    ///     println!("{diagnosis}");
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NotFound`], and [`Error::Forbidden`] if the caller may not read the namespace's
    /// pods, Services, Events or Workloads.
    pub async fn diagnose(&self, name: &str) -> Result<Diagnosis, Error> {
        let diagnose = async {
            let (catalog, live) = (self.current_catalog().await?, self.get(name).await?);
            let readiness = Readiness::of(&live);
            // Masked now, while the type still knows a third-party kind's secrets.
            live.status();
            let secrets = self.cozy().secrets_of(&self.id(name));
            let subject = Subject {
                catalog: &catalog,
                live: &live.cast()?,
                readiness: &readiness,
                secrets: &secrets,
            };
            operate::diagnose(self.transport(), subject).await
        };
        self.transport().limit(diagnose).await
    }
}
