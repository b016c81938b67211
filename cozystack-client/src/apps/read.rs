use cozystack_models::{Application, Observed};
use kube::core::Selector;

use crate::{
    Apps, Error, Readiness,
    platform::served,
    write::{Original, remove_inventory_keys},
};

/// Reading. No read is older than this client's own last write of the object, and each carries the
/// evidence for [`Readiness::of`].
impl<K: Application> Apps<K> {
    /// One application, with every default filled in.
    ///
    /// # Errors
    ///
    /// [`Error::NotFound`] if it does not exist, and those of [`get_opt`](Self::get_opt).
    pub async fn get(&self, name: &str) -> Result<Observed<K>, Error> {
        self.get_opt(name)
            .await?
            .ok_or_else(|| Error::not_found(&self.id(name)))
    }

    /// One application, or `None` if it does not exist.
    ///
    /// # Errors
    ///
    /// [`Error::KindNotServed`] if the platform has no such kind, and [those of any
    /// request](Error#errors-of-any-request).
    pub async fn get_opt(&self, name: &str) -> Result<Option<Observed<K>>, Error> {
        let collection = self.collection();
        let read = self.transport().limit(collection.read_with_release(name));
        Ok(read.await?.map(|(live, _)| live))
    }

    /// How the Helm release of the current spec stands, by the best evidence that the caller may
    /// read: the HelmRelease, or else Flux's Events.
    ///
    /// # Errors
    ///
    /// Those of [`get`](Self::get).
    pub async fn readiness(&self, name: &str) -> Result<Readiness, Error> {
        Ok(Readiness::of(&self.get(name).await?))
    }

    /// Every application. A stored spec that does not fit the type fails only that object's
    /// [`spec`](Observed::spec).
    ///
    /// # Errors
    ///
    /// Those of [`get_opt`](Self::get_opt).
    pub async fn list(&self) -> Result<Vec<Observed<K>>, Error> {
        self.list_matching(Selector::default()).await
    }

    /// The applications whose labels match.
    ///
    /// # Errors
    ///
    /// [`Error::Argument`] if the selector holds what no label can, and those of
    /// [`get_opt`](Self::get_opt).
    pub async fn list_matching(
        &self,
        selector: impl Into<Selector>,
    ) -> Result<Vec<Observed<K>>, Error> {
        let (collection, selector) = (self.collection(), selector.into());
        let list = async {
            let mut items = collection.list(&selector).await?;
            collection.with_evidence(&mut items).await?;
            Ok(items)
        };
        self.transport().limit(list).await
    }

    /// A configuration for a live application, against the live catalog. Applying it changes
    /// nothing: it has every override and every null that can be known, and of the defaults only
    /// those that this library pinned or that Helm would not fill in.
    ///
    /// # Errors
    ///
    /// - [`Error::Refused`] if the stored spec cannot be had and the read leaves it open:
    ///   [`HiddenValues`](crate::Refusal::HiddenValues) or
    ///   [`RecordedNulls`](crate::Refusal::RecordedNulls).
    /// - [`Error::Decode`] if the spec does not fit the type.
    /// - [`Error::Upgrading`] while the server still shows old defaults.
    /// - Those of [`get`](Self::get).
    pub async fn import(&self, name: &str) -> Result<K, Error> {
        let import = async {
            let (catalog, object) = (self.settled_catalog().await?, self.id(name));
            let read = self.collection().read_with_release(name).await?;
            let (live, release) = read.ok_or_else(|| Error::not_found(&object))?;
            let mut original =
                Original::of(served(&catalog, &self.kind)?, &live, release.as_ref())?;
            let allowed = &self.settings.allowed;
            if let Some(refusal) = original.refusals().find(|it| !it.is_lifted_by(allowed)) {
                return Err(Error::refused(&object, refusal));
            }
            remove_inventory_keys(&mut original.app.metadata);
            Ok(original.app)
        };
        Ok(K::from_dynamic(self.transport().limit(import).await?)?)
    }

    /// The configuration as it now stands, against the live catalog: equal to `configured` unless
    /// it has drifted, and `None` if the application is gone.
    ///
    /// # Errors
    ///
    /// [`Error::Decode`] if what has drifted does not fit the type, [`Error::Upgrading`] while the
    /// server still shows old defaults, and those of [`get_opt`](Self::get_opt).
    pub async fn flatten(&self, configured: &K) -> Result<Option<K>, Error> {
        let read = async {
            let catalog = self.settled_catalog().await?;
            Ok((
                self.collection().read::<K>(configured.name()).await?,
                catalog,
            ))
        };
        let (live, catalog) = self.transport().limit(read).await?;
        Ok(live
            .map(|live| live.flatten(configured, &catalog))
            .transpose()?)
    }
}
