use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{__private::names_a_secret, Definition, Path, Segment};

use crate::ObjectId;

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

/// A namespace's applications as manifests. Made by [`Namespace::export`](crate::Namespace::export).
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
    /// The values that another tool may have stored, and that they lack. It is empty unless the
    /// export [allows](crate::Namespace::export_allowing) that.
    pub hidden_values: Vec<(ObjectId, Path)>,
}

impl Export {
    /// The configurations as one YAML stream.
    pub fn to_yaml(&self) -> String {
        let document =
            |app: &DynamicApp| format!("---\n{}", crate::text_diff::to_yaml(&app.to_json()));
        self.applications.iter().map(document).collect()
    }
}

pub(crate) fn remove_secrets(definition: &Definition, app: &mut DynamicApp) -> Vec<Path> {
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
