//! What a tenant's namespace holds, apart from the modules that the Tenant brings by itself.

use cozystack_models::{DynamicApp, Observed, platform::TenantNamespace};
use cozystack_schema::Catalog;

use crate::{Error, Namespace, ObjectId, transport::Url};

impl Namespace {
    /// The applications that somebody made and that are not terminating.
    pub(crate) async fn list_own(
        &self,
        catalog: &Catalog,
    ) -> Result<Vec<Observed<DynamicApp>>, Error> {
        let mut all = self.list_all_of(catalog).await?;
        all.retain(|live| !live.is_terminating());
        let may_be_module = |live: &Observed<DynamicApp>| {
            let definition = catalog.get(live.kind());
            let module = definition.and_then(|it| it.facts().module.as_ref());
            module.is_some_and(|module| module.name == live.name())
        };
        if !all.iter().any(may_be_module) {
            return Ok(all);
        }
        let labels = self
            .describe()
            .await?
            .and_then(|own| own.metadata.labels)
            .unwrap_or_default();
        let is_module = |live: &Observed<DynamicApp>| {
            match labels.get(&format!("namespace.cozystack.io/{}", live.name())) {
                Some(provider) => *provider == self.name,
                // No label tells of Info, or of the root tenant's modules. The chart's own show none.
                None => live.metadata().labels.iter().all(|own| own.is_empty()),
            }
        };
        all.retain(|live| !(may_be_module(live) && is_module(live)));
        Ok(all)
    }

    async fn describe(&self) -> Result<Option<TenantNamespace>, Error> {
        let url = Url::collection("core.cozystack.io/v1alpha1", None, "tenantnamespaces")?;
        let id = ObjectId::new("TenantNamespace", "", &self.name);
        match self.cozy.transport.get(url.join(&self.name)?, &id).await {
            Err(error) if error.is_out_of_reach() => Ok(None),
            read => read,
        }
    }
}
