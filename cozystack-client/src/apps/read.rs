use cozystack_models::{Application, Observed};
use kube::core::Selector;

use crate::{
    Allow, Apps, Error, Refusal,
    platform::served,
    write::{as_written, remove_inventory_keys},
};

/// Reading. No read is older than this client's own last write of the object.
impl<K: Application> Apps<K> {
    /// One application, with every default filled in. Fails with [`Error::NotFound`].
    pub async fn get(&self, name: &str) -> Result<Observed<K>, Error> {
        self.get_opt(name)
            .await?
            .ok_or_else(|| Error::not_found(&self.id(name)))
    }

    /// One application, or `None` if it does not exist. A kind that is not served is an error.
    pub async fn get_opt(&self, name: &str) -> Result<Option<Observed<K>>, Error> {
        self.collection().read(name).await
    }

    /// Every application. A stored spec that does not fit the type fails only that object's
    /// [`spec`](Observed::spec).
    pub async fn list(&self) -> Result<Vec<Observed<K>>, Error> {
        self.list_matching(Selector::default()).await
    }

    /// The applications whose labels match.
    pub async fn list_matching(
        &self,
        selector: impl Into<Selector>,
    ) -> Result<Vec<Observed<K>>, Error> {
        let selector = selector.into();
        self.collection().list(&selector).await
    }

    /// A configuration for a live application, against the live catalog. Applying it changes
    /// nothing: it has every override, and of the defaults only those that this library pinned.
    ///
    /// If this library once wrote a null that a read hides, it takes [`Allow::RecordedNulls`].
    pub async fn import(&self, name: &str) -> Result<K, Error> {
        let catalog = self.settled_catalog().await?;
        let mut app = as_written(&catalog, &self.untyped().get(name).await?)?;
        let nulls = served(&catalog, &self.kind)?.hidden_nulls(&app.spec);
        if !nulls.is_empty() && !self.allows(Allow::RecordedNulls) {
            return Err(Error::refused(
                &self.id(name),
                Refusal::RecordedNulls(nulls),
            ));
        }
        remove_inventory_keys(&mut app.metadata);
        Ok(K::from_dynamic(app)?)
    }

    /// The configuration as it now stands, against the live catalog: equal to `configured` unless
    /// it has drifted, and `None` if the application is gone.
    pub async fn flatten(&self, configured: &K) -> Result<Option<K>, Error> {
        let catalog = self.settled_catalog().await?;
        let live = self.get_opt(configured.name()).await?;
        Ok(live
            .map(|live| live.flatten(configured, &catalog))
            .transpose()?)
    }
}
