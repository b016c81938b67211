use cozystack_models::Application;

use crate::{
    Error, Export, Namespace, ObjectId, Secrets,
    export::remove_secrets,
    platform::served,
    write::{as_written, remove_inventory_keys},
};

impl Namespace {
    /// The applications as a person would have written them: no status, no pins, no sync's
    /// inventory labels, and none of the modules that the namespace's Tenant brings by itself.
    pub async fn export(&self, secrets: Secrets) -> Result<Export, Error> {
        let catalog = self.cozy.catalog().await?;
        let mut export = Export::default();
        for live in self.list_own(&catalog).await? {
            let definition = served(&catalog, live.kind())?;
            self.cozy
                .live_catalog
                .require_settled(&self.cozy.transport, definition)
                .await?;
            let mut app = as_written(&catalog, &live)?;
            remove_inventory_keys(&mut app.metadata);
            let object = ObjectId::new(&app.kind, &self.name, app.name());
            let nulls = definition.hidden_nulls(&app.spec).into_iter();
            export
                .recorded_nulls
                .extend(nulls.map(|path| (object.clone(), path)));
            if secrets == Secrets::LeaveOut {
                let paths = remove_secrets(definition, &mut app);
                export
                    .left_out
                    .extend(paths.into_iter().map(|path| (object.clone(), path)));
            }
            export.applications.push(app);
        }
        export
            .applications
            .sort_by(|a, b| (&a.kind, a.name()).cmp(&(&b.kind, b.name())));
        Ok(export)
    }
}
