use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Catalog, Path};
use serde_json::Value;

use super::note::{Topic, UpgradeNote};
use crate::Impact;

/// An application on its way to the later release.
pub(super) struct Draft {
    pub(super) app: DynamicApp,
    pub(super) source: usize,
    /// Where parts of it stood in its source, if elsewhere. The first that matches counts.
    pub(super) origins: Vec<(Path, Path)>,
    pub(super) notes: Vec<UpgradeNote>,
}

impl Draft {
    pub(super) fn new(source: usize, app: DynamicApp) -> Self {
        Self {
            app,
            source,
            origins: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(super) fn note(&mut self, topic: Topic, path: Path, message: impl Into<String>) {
        let note = self.describe(topic, path, message.into());
        self.notes.push(note);
    }

    pub(super) fn describe(&self, topic: Topic, path: Path, message: String) -> UpgradeNote {
        UpgradeNote {
            kind: self.app.kind.clone(),
            namespace: self.app.namespace().map(str::to_owned),
            name: self.app.name().to_owned(),
            topic,
            rule: None,
            source: self.source,
            source_path: self.source_path(&path),
            path,
            message,
        }
    }

    fn source_path(&self, path: &Path) -> Path {
        match self.origins.iter().find(|(here, _)| path.starts_with(here)) {
            Some((here, there)) if here.segments().is_empty() => there.clone(),
            Some((here, there)) => {
                let rest = &path.segments()[here.segments().len()..];
                there.segments().iter().chain(rest).cloned().collect()
            }
            None => path.clone(),
        }
    }

    /// Whether a migration has dealt with this field, or has said why it cannot.
    pub(super) fn is_migrated(&self, path: &Path) -> bool {
        let migrates =
            |note: &UpgradeNote| matches!(note.topic, Topic::Migrated | Topic::NotConverted);
        self.notes
            .iter()
            .any(|note| migrates(note) && note.path == *path)
    }

    /// Notes what rolls or is at stake, if until now the chart went by `values` in place of the spec.
    pub(super) fn note_impact(&mut self, values: Value, catalog: &Catalog) {
        let before = self.app.clone().with_spec(values);
        let impact = Impact::of_change(catalog, &before, &self.app);
        for effect in impact.rolls() {
            self.note(
                Topic::Rolls,
                effect.path.clone(),
                "the new value replaces the workers",
            );
        }
        for effect in impact.immutable() {
            let message = "this field cannot change after creation; set it to the value that runs";
            self.note(Topic::Caution, effect.path.clone(), message);
        }
        for loss in impact.destroys() {
            self.note(Topic::Caution, loss.path.clone(), &loss.message);
        }
    }
}
