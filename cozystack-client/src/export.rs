use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Definition, Path, Segment, names_a_secret};

use crate::{
    Error, Namespace, ObjectId,
    platform::served,
    write::{as_written, remove_inventory_marks},
};

/// Whether an export holds the secrets of its specs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Secrets {
    /// They are left out, and listed in [`Export::left_out`].
    #[default]
    LeaveOut,
    /// They are included, in plain text.
    Include,
}

/// A namespace's applications as manifests. Made by [`Namespace::export`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Export {
    /// The configurations, sorted by kind and name.
    pub applications: Vec<DynamicApp>,
    /// The secrets that they lack. Put these back before applying them, or they are removed.
    pub left_out: Vec<(ObjectId, Path)>,
    /// The nulls in them that are known only from this library's annotation. Check each: someone
    /// may have set the field since, and a read cannot tell.
    pub recorded_nulls: Vec<(ObjectId, Path)>,
}

impl Namespace {
    /// The applications as a person would have written them: no status, no pins, no sync's
    /// marks, and none of the modules that the namespace's Tenant brings by itself.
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
            remove_inventory_marks(&mut app.metadata);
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

impl Export {
    /// The configurations as one YAML stream.
    pub fn to_yaml(&self) -> String {
        let document =
            |app: &DynamicApp| format!("---\n{}", crate::text_diff::to_yaml(&app.to_json()));
        self.applications.iter().map(document).collect()
    }
}

fn remove_secrets(definition: &Definition, app: &mut DynamicApp) -> Vec<Path> {
    // A list with a hole would mean something else, so a secret item takes its list along.
    let removable = |(path, _): (Path, _)| {
        let last_key = path
            .segments()
            .iter()
            .rposition(|step| matches!(step, Segment::Key(_)));
        path.segments()[..=last_key.unwrap_or(0)]
            .iter()
            .cloned()
            .collect()
    };
    let mut paths: Vec<Path> = definition
        .secrets(&app.spec)
        .into_iter()
        .map(removable)
        .collect();
    paths.dedup();
    for path in paths.iter().filter_map(Path::within_spec) {
        path.remove(&mut app.spec);
    }
    if let Some(annotations) = &mut app.metadata.annotations {
        let secret = annotations.extract_if(.., |key, _| names_a_secret(key));
        paths.extend(
            secret.map(|(key, _)| Path::root().key("metadata").key("annotations").key(key)),
        );
    }
    paths
}
