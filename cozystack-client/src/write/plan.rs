use cozystack_models::{Application, DynamicApp, Observed};
use cozystack_schema::{__private::Scrubber, Catalog, Definition, Path, same_value};
use cozystack_validate::Impact;
use kube::core::ObjectMeta;
use serde_json::{Map, Value, json};

use super::{
    Action, Preview,
    metadata::{self, Entries, Merged},
};
use crate::{
    Allow, Error, ObjectId, Refusal, last_write::LastWrite, platform::served, release::HelmRelease,
    text_diff::unified_diff,
};

/// Half of what Kubernetes allows for all of an object's annotations.
const LARGEST_RECORD: usize = 128 * 1024;

/// What the caller wants stored.
#[derive(Clone, Copy)]
pub(crate) struct Intent<'a> {
    /// It names its namespace.
    pub(crate) configured: &'a DynamicApp,
    /// For `modify`, the metadata that the caller's closure was shown.
    pub(crate) edited_from: Option<&'a ObjectMeta>,
    pub(crate) force_rewrite: bool,
}

/// A write, decided and not yet validated or sent. It holds secrets; its preview does not.
#[derive(Clone)]
pub(crate) struct WritePlan {
    pub(crate) preview: Preview,
    /// The read that it rests on.
    pub(crate) live: Option<Observed<DynamicApp>>,
    /// What is stored now, as far as a read and its annotation tell.
    pub(crate) old: Option<DynamicApp>,
    /// The expanded spec, with the labels and annotations of all tools.
    pub(crate) new: DynamicApp,
    pub(super) definition: Definition,
    pub(super) is_forced: bool,
    /// Its times are filled in when it is sent.
    pub(super) record: LastWrite,
}

/// The configuration behind a read: its import, with the pins and nulls that we recorded.
pub(crate) fn as_written(
    catalog: &Catalog,
    live: &Observed<DynamicApp>,
) -> Result<DynamicApp, Error> {
    let definition = served(catalog, live.kind())?;
    let (record, shown) = (LastWrite::of(live), live.spec_json()?);
    let mut app = live.import_exact()?;
    app.spec = definition.import_with_pins(shown, &record.pins);
    for null in definition.nulls_behind(shown, &record.nulls) {
        null.within_spec()
            .map(|path| path.set(&mut app.spec, Value::Null));
    }
    Ok(app)
}

impl<'a> Intent<'a> {
    pub(crate) fn apply(configured: &'a DynamicApp) -> Self {
        Self {
            configured,
            edited_from: None,
            force_rewrite: false,
        }
    }

    fn merge_metadata(self, live: &[Entries; 2], earlier: &LastWrite) -> [Merged; 2] {
        let mut configured = metadata::entries_of(&self.configured.metadata);
        let shown = self.edited_from.map(metadata::entries_of);
        let own_keys = [&earlier.labels, &earlier.annotations];
        [0, 1].map(|side| {
            let configured = std::mem::take(&mut configured[side]);
            match &shown {
                Some(shown) => {
                    metadata::follow_edit(&live[side], own_keys[side], &shown[side], configured)
                }
                None => metadata::replace_own(&live[side], own_keys[side], configured),
            }
        })
    }
}

impl WritePlan {
    pub(crate) fn new(
        catalog: &Catalog,
        intent: Intent<'_>,
        live: Option<Observed<DynamicApp>>,
    ) -> Result<Self, Error> {
        Self::with_release(catalog, intent, live, None)
    }

    pub(crate) fn with_release(
        catalog: &Catalog,
        intent: Intent<'_>,
        live: Option<Observed<DynamicApp>>,
        _release: Option<&HelmRelease>,
    ) -> Result<Self, Error> {
        let configured = intent.configured;
        let definition = served(catalog, &configured.kind)?.clone();
        let namespace = configured.namespace().unwrap_or_default();
        let object = ObjectId::new(&configured.kind, namespace, configured.name());
        if live.as_ref().is_some_and(Observed::is_terminating) {
            return Err(Error::refused(&object, Refusal::Terminating));
        }
        let shown = live.as_ref().map(Observed::spec_json).transpose()?;
        let earlier = live.as_ref().map(LastWrite::of).unwrap_or_default();
        let old_entries = live
            .as_ref()
            .map(|live| metadata::entries_of(live.metadata()));
        let old_entries = old_entries.unwrap_or_default();
        let [labels, annotations] = intent.merge_metadata(&old_entries, &earlier);

        let mut new = configured.clone();
        new.spec = definition.expand(&configured.spec, shown);
        new.metadata.labels = Some(labels.entries);
        new.metadata.annotations = Some(annotations.entries);
        let record = LastWrite {
            pins: definition.pins(&new.spec),
            nulls: definition.hidden_nulls(&new.spec),
            labels: labels.own_keys,
            annotations: annotations.own_keys,
            spec_changed: shown
                .is_none_or(|shown| !same_value(&definition.serve(&new.spec), shown)),
            ..LastWrite::default()
        };
        check_size(&record, &object)?;
        let mut old = live
            .as_ref()
            .map(|live| as_written(catalog, live))
            .transpose()?;
        if let Some(old) = &mut old {
            old.spec = definition.expand(&old.spec, shown);
        }

        let preview = Preview::of_no_change(object);
        let mut plan = Self {
            preview,
            live,
            old,
            new,
            definition,
            is_forced: intent.force_rewrite,
            record,
        };
        plan.note_pins(&earlier);
        let differs = plan.record.spec_changed
            || !(plan.preview.pinned.is_empty() && plan.preview.unpinned.is_empty())
            || plan.nulls_differ(&earlier)
            || old_entries != metadata::entries_of(&plan.new.metadata);
        if differs || intent.force_rewrite {
            plan.describe(catalog, &old_entries);
        }
        Ok(plan)
    }

    pub(super) fn secrets(&self) -> Scrubber {
        let mut secrets = self.definition.scrubber(&self.new.spec);
        if let Some(old) = &self.old {
            for (_, secret) in self.definition.secrets(&old.spec) {
                secrets.add(secret);
            }
        }
        secrets
    }

    /// Why the write must not be sent, on a handle that allows these.
    pub(crate) fn refusal(&self, allowed: &[Allow]) -> Option<Refusal> {
        if self.new.is_read() && !allowed.contains(&Allow::WritingARead) {
            return Some(Refusal::WritingARead);
        }
        self.preview.refusal(allowed)
    }

    /// The recorded nulls that the new spec writes again.
    pub(crate) fn nulls_written_back(&self) -> Vec<Path> {
        let mut nulls = self
            .old
            .as_ref()
            .map_or_else(Vec::new, |old| self.definition.hidden_nulls(&old.spec));
        nulls.retain(|path| self.record.nulls.contains(path));
        nulls
    }

    /// A recorded pin is judged by today's defaults: once its default moves, it is an override.
    fn note_pins(&mut self, earlier: &LastWrite) {
        let old_pins = match &self.old {
            Some(_) if earlier.pins == self.record.pins => return,
            Some(old) => self.definition.pins(&old.spec),
            None => return,
        };
        self.preview.pinned = without(&self.record.pins, &old_pins);
        self.preview.unpinned = without(&old_pins, &self.record.pins);
    }

    fn nulls_differ(&self, earlier: &LastWrite) -> bool {
        let differ =
            |old: &DynamicApp| self.definition.hidden_nulls(&old.spec) != self.record.nulls;
        earlier.nulls != self.record.nulls && self.old.as_ref().is_some_and(differ)
    }

    fn describe(&mut self, catalog: &Catalog, old_entries: &[Entries; 2]) {
        let Self {
            preview,
            definition,
            new,
            ..
        } = self;
        let new_entries = metadata::entries_of(&new.metadata);
        let [old_metadata, new_metadata] = metadata::masked_pair(old_entries, &new_entries);
        let Some(old) = &self.old else {
            preview.action = Action::Create;
            preview.diff =
                unified_diff(None, Some(&view(new_metadata, definition.mask(&new.spec))));
            return;
        };
        let (mut before, mut after) = (
            definition.effective(&old.spec),
            definition.effective(&new.spec),
        );
        definition.mask_pair(&mut before, &mut after);
        preview.action = Action::Update;
        preview.diff = unified_diff(
            Some(&view(old_metadata, before)),
            Some(&view(new_metadata, after)),
        );
        preview.changes = definition.diff(&old.spec, &new.spec);
        preview.impact = Impact::of_change(catalog, old, new);
        let is_dropped = |path: &&Path| {
            let in_spec = path.within_spec().unwrap_or_default();
            in_spec.get(&old.spec).is_some() && in_spec.get(&new.spec).is_none()
        };
        let changed = preview.changes.iter().map(|change| &change.path);
        preview.dropped_overrides = changed.filter(is_dropped).cloned().collect();
    }
}

fn view(metadata: Map<String, Value>, spec: Value) -> Value {
    if metadata.is_empty() {
        return json!({"spec": spec});
    }
    json!({"metadata": metadata, "spec": spec})
}

fn without(paths: &[Path], others: &[Path]) -> Vec<Path> {
    let others: std::collections::HashSet<_> = others.iter().collect();
    paths
        .iter()
        .filter(|path| !others.contains(path))
        .cloned()
        .collect()
}

fn check_size(record: &LastWrite, object: &ObjectId) -> Result<(), Error> {
    if record.to_text().len() <= LARGEST_RECORD {
        return Ok(());
    }
    Err(Error::Argument(format!(
        "{object} sets {} fields to their default or to null, more than its annotation can record (128 KiB of paths); leave them unset",
        record.pins.len() + record.nulls.len()
    )))
}
