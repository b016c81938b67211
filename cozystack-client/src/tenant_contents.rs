//! What a tenant's namespace holds, apart from the modules that the Tenant brings by itself.

use cozystack_models::{
    Application, DynamicApp, Observed, names::tenant_namespace, platform::TenantNamespace,
};
use cozystack_schema::Catalog;

use crate::{Apps, Error, Namespace, ObjectId, transport::Url};

/// The Tenant's chart names each after its kind.
const MODULES: [&str; 6] = [
    "ComputePlane",
    "Etcd",
    "Info",
    "Ingress",
    "Monitoring",
    "SeaweedFS",
];

impl Namespace {
    /// The applications that somebody made and that are not on their way out.
    pub(crate) async fn list_own(
        &self,
        catalog: &Catalog,
    ) -> Result<Vec<Observed<DynamicApp>>, Error> {
        let mut all = self.list_all_of(catalog).await?;
        all.retain(|live| !live.is_terminating());
        let may_be_module = |live: &Observed<DynamicApp>| {
            MODULES.contains(&live.kind()) && live.name().eq_ignore_ascii_case(live.kind())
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

impl<K: Application> Apps<K> {
    /// What deleting this Tenant would take along. It fails if the caller may not look.
    pub(crate) async fn held_by_tenant(
        &self,
        tenant: &Observed<K>,
    ) -> Result<Vec<ObjectId>, Error> {
        let computed = || tenant_namespace(self.namespace().name(), tenant.name()).ok();
        let Some(inner) = tenant.status().namespace.clone().or_else(computed) else {
            return Ok(Vec::new());
        };
        let mut conditions = tenant.status().conditions.iter();
        let was_installed =
            conditions.any(|each| each.is_true() || each.reason.starts_with("Upgrade"));
        let catalog = self.cozy().catalog().await?;
        let held = match self.cozy().namespace(&inner).list_own(&catalog).await {
            // To a tenant, a namespace that was never made is forbidden.
            Err(Error::Forbidden { .. }) if !was_installed => Vec::new(),
            held => held?,
        };
        Ok(held
            .iter()
            .map(|app| ObjectId::new(app.kind(), &inner, app.name()))
            .collect())
    }
}
