use cozystack_models::Application;
use cozystack_schema::{Path, same_value};
use serde_json::Value;

use crate::{
    Applied, Apps, Error, Preview,
    pins::{needs_an_operator, split_pins},
    platform::served,
    release::HelmRelease,
    write::Intent,
};

/// Removing pins.
impl<K: Application> Apps<K> {
    /// Rewrites an application without its [pins](crate::Namespace::audit_pins), deliberate ones too.
    /// Nothing that runs changes today, and with no pin nothing is written.
    ///
    /// It reads the HelmRelease, so it needs a platform operator's permissions. A tenant can use
    /// [`forcing_rewrite`](Self::forcing_rewrite), which cannot tell what it drops.
    pub async fn unpin(&self, name: &str) -> Result<Applied<K>, Error> {
        let object = self.id(name);
        let _lock = self.cozy().own_writes.lock(&object).await;
        let catalog = self.settled_catalog().await?;
        let definition = served(&catalog, self.kind())?;
        let live = self.untyped().get(name).await?;
        let release_name = definition.release_name(name);
        let release = HelmRelease::get(self.transport(), &self.namespace.name, &release_name);
        let release = release.await.map_err(needs_an_operator)?;
        let stored = release.ok_or_else(|| Error::not_found(&object))?.values;
        if !same_value(&definition.serve(&stored), live.spec_json()?) {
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
        configured.spec = definition.import_with_pins(live.spec_json()?, &in_entries);
        // A null removes a default from what runs, so it is no pin and must stay.
        for null in definition
            .hidden_nulls(&stored)
            .iter()
            .filter_map(Path::within_spec)
        {
            null.set(&mut configured.spec, Value::Null);
        }
        let intent = Intent {
            configured: &configured,
            edited_from: Some(&configured.metadata),
            force_rewrite: true,
        };
        let mut plan = self.plan(&catalog, intent, Some(live)).await?;
        plan.preview.unpinned = pins;
        self.write(&catalog, plan).await
    }
}
