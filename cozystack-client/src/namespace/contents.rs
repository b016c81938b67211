//! What a tenant's namespace holds, apart from the modules that the Tenant brings by itself.

use std::collections::BTreeMap;

use cozystack_models::{DynamicApp, Observed, platform::TenantNamespace};
use cozystack_schema::Catalog;

use crate::{Error, Namespace, ObjectId, readiness::is_being_deleted, transport::Url};

impl Namespace {
    /// The applications that somebody made and that are not terminating.
    pub(crate) async fn list_own(
        &self,
        catalog: &Catalog,
    ) -> Result<Vec<Observed<DynamicApp>>, Error> {
        let mut all = self.list_all_of(catalog).await?;
        all.retain(|live| !is_being_deleted(live));
        let may_be_module = |live: &Observed<DynamicApp>| {
            let definition = catalog.get(live.kind());
            let module = definition.and_then(|it| it.facts().module.as_ref());
            module.is_some_and(|module| module.name == live.name())
        };
        if !all.iter().any(may_be_module) {
            return Ok(all);
        }
        let labels = self.labels().await?;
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

    /// None for a namespace that is no tenant's, or out of reach.
    pub(super) async fn labels(&self) -> Result<BTreeMap<String, String>, Error> {
        let url = Url::collection("core.cozystack.io/v1alpha1", None, "tenantnamespaces")?;
        let id = ObjectId::new("TenantNamespace", "", &self.name);
        let own: Option<TenantNamespace> =
            match self.cozy.transport.get(url.join(&self.name)?, &id).await {
                Err(error) if error.is_out_of_reach() => None,
                read => read?,
            };
        Ok(own.and_then(|own| own.metadata.labels).unwrap_or_default())
    }
}
