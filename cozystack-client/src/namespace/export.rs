use cozystack_models::Application;
use cozystack_schema::Catalog;

use crate::{
    Allow, Error, Export, Namespace, ObjectId, Refusal, Secrets,
    export::remove_secrets,
    platform::served,
    write::{Original, remove_inventory_keys},
};

impl Namespace {
    /// The applications as a person would have written them: no status, no pins, no sync's
    /// inventory labels, and none of the modules that the namespace's Tenant brings by itself.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if an application has [`HiddenValues`](Refusal::HiddenValues),
    /// [`Error::Upgrading`] while the server still shows old defaults, and
    /// [those of any request](Error#errors-of-any-request).
    pub async fn export(&self, secrets: Secrets) -> Result<Export, Error> {
        self.export_allowing(secrets, &[]).await
    }

    /// An [`export`](Self::export) that accepts [`Allow::HiddenValues`], and then lists the paths in
    /// [`Export::hidden_values`].
    ///
    /// # Errors
    ///
    /// Those of `export`.
    pub async fn export_allowing(
        &self,
        secrets: Secrets,
        allowed: &[Allow],
    ) -> Result<Export, Error> {
        let export = async {
            let catalog = self.cozy.catalog().await?;
            let mut export = Export::default();
            for original in self.originals(&catalog).await? {
                let Original {
                    mut app,
                    hidden,
                    recorded_nulls,
                    ..
                } = original;
                let object = ObjectId::new(&app.kind, &self.name, app.name());
                if !hidden.is_empty() && !allowed.contains(&Allow::HiddenValues) {
                    return Err(Error::refused(&object, Refusal::HiddenValues(hidden)));
                }
                let of_object = |path| (object.clone(), path);
                export
                    .hidden_values
                    .extend(hidden.into_iter().map(of_object));
                export
                    .recorded_nulls
                    .extend(recorded_nulls.into_iter().map(of_object));
                remove_inventory_keys(&mut app.metadata);
                if secrets == Secrets::LeaveOut {
                    let paths = remove_secrets(served(&catalog, &app.kind)?, &mut app);
                    export.left_out.extend(paths.into_iter().map(of_object));
                }
                export.applications.push(app);
            }
            Ok(export)
        };
        self.cozy.transport.limit(export).await
    }

    /// Sorted by kind and name.
    async fn originals(&self, catalog: &Catalog) -> Result<Vec<Original>, Error> {
        let mut all = self.list_own(catalog).await?;
        all.sort_by(|a, b| (a.kind(), a.name()).cmp(&(b.kind(), b.name())));
        let mut originals = Vec::new();
        for reads in Vec::from_iter(all.chunk_by_mut(|a, b| a.kind() == b.kind())) {
            let definition = served(catalog, reads[0].kind())?;
            let collection = self.cozy.collection(definition.kind(), &self.name);
            let settled = collection
                .live_catalog
                .require_settled(&collection.transport, definition);
            settled.await?;
            let releases = collection.with_evidence(reads).await?;
            for (live, release) in reads.iter().zip(releases) {
                originals.push(Original::of(definition, live, release.as_ref())?);
            }
        }
        Ok(originals)
    }
}
