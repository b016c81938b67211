//! Quota, usage and Options.

use std::collections::BTreeMap;

use cozystack_models::platform::{OptionSet, option_set::Choice};

use super::Namespace;
use crate::{
    Error,
    operate::{Quota, Reader, Usage},
};

/// Operating. Each of these takes the role `view`.
impl Namespace {
    /// What the namespace may use, and how much of that is left, over all of its ResourceQuotas.
    ///
    /// ```no_run
    /// # use cozystack::{Catalog, client::Namespace, kinds::Postgres, validate::Footprint};
    /// # async fn run(acme: Namespace, catalog: Catalog) -> Result<(), Box<dyn std::error::Error>> {
    /// let footprint = Footprint::of(&catalog, &Postgres::new("orders"))?;
    /// acme.quota().await?.check(&footprint)?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Forbidden`], which to a tenant also means that the namespace does not exist.
    pub async fn quota(&self) -> Result<Quota, Error> {
        self.cozy.transport.limit(Quota::read(self.reader())).await
    }

    /// What each application uses now, from the platform's Workload objects. It takes two requests.
    ///
    /// # Errors
    ///
    /// As [`quota`](Self::quota).
    pub async fn usage(&self) -> Result<Usage, Error> {
        self.cozy.transport.limit(Usage::read(self.reader())).await
    }

    /// The values that the platform offers here, by the name of their Option, such as
    /// `storageclass`. A field's [`options`](cozystack_schema::FieldInfo::options) is such a name.
    ///
    /// A list is empty also when the platform could not read its source.
    ///
    /// # Errors
    ///
    /// As [`quota`](Self::quota).
    pub async fn options(&self) -> Result<BTreeMap<String, Vec<Choice>>, Error> {
        let read = self
            .reader()
            .list(["core.cozystack.io/v1alpha1", "Option", "options"], &[]);
        let all: Vec<OptionSet> = self.cozy.transport.limit(read).await?;
        let named = |set: OptionSet| Some((set.metadata.name?, set.spec.items.unwrap_or_default()));
        Ok(all.into_iter().filter_map(named).collect())
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader {
            transport: &self.cozy.transport,
            namespace: &self.name,
        }
    }
}
