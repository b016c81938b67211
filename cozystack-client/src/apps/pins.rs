use cozystack_models::Application;

use crate::{
    Applied, Apps, Error, Preview,
    pins::{needs_an_operator, split_pins},
    platform::served,
    release::HelmRelease,
    write::{Intent, configuration},
};

/// Removing pins.
impl<K: Application> Apps<K> {
    /// Rewrites an application without its [pins](crate::Namespace::audit_pins), deliberate ones too.
    /// Nothing that runs changes today, and with no pin nothing is written.
    ///
    /// It reads the HelmRelease, so it needs a platform operator's permissions. A tenant can use
    /// [`forcing_rewrite`](Self::forcing_rewrite), which cannot tell what it drops.
    ///
    /// # Errors
    ///
    /// [`Error::Forbidden`] for a tenant, and those of [`modify`](Self::modify).
    pub async fn unpin(&self, name: &str) -> Result<Applied<K>, Error> {
        self.exclusively(name, self.remove_pins(name)).await
    }

    async fn remove_pins(&self, name: &str) -> Result<Applied<K>, Error> {
        let (catalog, object) = (self.settled_catalog().await?, self.id(name));
        let definition = served(&catalog, self.kind())?;
        let live = self.untyped().get(name).await?;
        let release_name = definition.release_name(name);
        let release = HelmRelease::get(self.transport(), &self.namespace.name, &release_name);
        let release = release.await.map_err(needs_an_operator)?;
        let release = release.ok_or_else(|| Error::not_found(&object))?;
        let stored = release.values.clone();
        if !release.stores(definition, &live) {
            return Err(Error::conflict(&object));
        }
        let mut configured = live.import(&catalog)?;
        let (pins, in_entries) = split_pins(definition, &stored);
        if pins.is_empty() {
            let preview = Preview::of_no_change(object);
            return Ok(Applied {
                live: live.cast()?,
                preview,
            });
        }
        // A null removes a default from what runs, so it is no pin and must stay.
        let nulls = definition.hidden_nulls(&stored);
        configured.spec = configuration(definition, live.spec_json()?, &in_entries, &nulls);
        let intent = Intent {
            configured: &configured,
            edited_from: Some(&configured.metadata),
            force_rewrite: true,
        };
        let mut plan = self.plan(&catalog, intent, Some((live, Some(release))))?;
        plan.preview.unpinned = pins;
        self.write(&catalog, plan).await
    }
}
