use crate::{
    Error, KIND_LABEL, Namespace, ObjectId, Pin,
    pins::{needs_an_operator, pins_of},
    release::HelmRelease,
};

const NAME_LABEL: &str = "apps.cozystack.io/application.name";

impl Namespace {
    /// The pins of every application here, such as the Talos version that a `kubectl edit` stored.
    ///
    /// It reads HelmReleases, so it needs a platform operator's permissions. The fields that this
    /// library writes out on purpose, such as `version`, are not listed.
    ///
    /// # Errors
    ///
    /// [`Error::Forbidden`] for a tenant, and [those of any request](Error#errors-of-any-request).
    pub async fn audit_pins(&self) -> Result<Vec<Pin>, Error> {
        let transport = &self.cozy.transport;
        let read = async {
            let catalog = self.cozy.catalog().await?;
            let releases = HelmRelease::list(transport, &self.name, None).await;
            Ok((catalog, releases.map_err(needs_an_operator)?))
        };
        let (catalog, releases) = transport.limit(read).await?;
        let pins_in = |release: HelmRelease| {
            let labels = release.metadata.labels?;
            let (definition, name) = (
                catalog.get(labels.get(KIND_LABEL)?)?,
                labels.get(NAME_LABEL)?,
            );
            // The releases that a chart makes inherit their application's labels.
            let is_own = release.metadata.name? == definition.release_name(name);
            let object = ObjectId::new(definition.kind(), &self.name, name);
            is_own.then(|| pins_of(definition, &object, &release.values))
        };
        Ok(releases.into_iter().filter_map(pins_in).flatten().collect())
    }
}
