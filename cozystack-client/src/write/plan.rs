use cozystack_models::{Application, DynamicApp, Observed};
use cozystack_schema::{Catalog, Definition, Path, Segment, same_value};
use cozystack_validate::{Impact, Resources, Validator};
use kube::core::ObjectMeta;
use serde_json::{Map, Value, json};

use super::{
    draft::{Draft, SpecChange},
    metadata::{self, Entries, Merged},
    original::Original,
    preview::{Action, Preview},
};
use crate::{
    Allow, Error, ObjectId, Owner, Refusal, last_write::LastWrite, platform::served,
    readiness::is_being_deleted, release::HelmRelease, text_diff::unified_diff,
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
    /// What is stored now, as far as the caller can know.
    pub(crate) old: Option<DynamicApp>,
    /// The expanded spec, with the labels and annotations of all tools.
    pub(crate) new: DynamicApp,
    pub(crate) definition: Definition,
    /// Whether the caller changed some fields of what they read, and did not give the whole.
    pub(super) is_edit: bool,
    /// What it finds is filled in when it is sent.
    pub(super) record: LastWrite,
    spec_change: SpecChange,
    pub(crate) has_seen_release: bool,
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
    /// With the HelmRelease, it builds on the stored spec.
    pub(crate) fn with_release(
        catalog: &Catalog,
        intent: Intent<'_>,
        live: Option<Observed<DynamicApp>>,
        release: Option<&HelmRelease>,
    ) -> Result<Self, Error> {
        let configured = intent.configured;
        let definition = served(catalog, &configured.kind)?.clone();
        let namespace = configured.namespace().unwrap_or_default();
        let object = ObjectId::new(&configured.kind, namespace, configured.name());
        if live.as_ref().is_some_and(is_being_deleted) {
            return Err(Error::refused(&object, Refusal::Terminating));
        }
        let shown = live.as_ref().map(Observed::spec_json).transpose()?;
        let original = live
            .as_ref()
            .map(|live| Original::of(&definition, live, release));
        let original = original.transpose()?;
        let earlier = live.as_ref().map(LastWrite::of).unwrap_or_default();
        let old_entries = live
            .as_ref()
            .map(|live| metadata::entries_of(live.metadata()));
        let old_entries = old_entries.unwrap_or_default();
        let [labels, annotations] = intent.merge_metadata(&old_entries, &earlier);

        // An edit is of the stored spec itself, where that is known.
        let is_edit = intent.edited_from.is_some();
        let edited = original
            .as_ref()
            .and_then(|it| it.stored.as_ref().filter(|_| is_edit));
        let mut new = configured.clone();
        new.spec = match edited.filter(|stored| same_value(stored, &configured.spec)) {
            Some(stored) => stored.clone(),
            None => definition.expand(&configured.spec, shown),
        };
        new.metadata.labels = Some(labels.entries);
        new.metadata.annotations = Some(annotations.entries);
        let old = original.as_ref().map(|original| {
            let spec = definition.expand(edited.unwrap_or(&original.app.spec), shown);
            original.app.clone().with_spec(spec)
        });
        let record = LastWrite {
            labels: labels.own_keys,
            annotations: annotations.own_keys,
            spec_changed: shown
                .is_none_or(|shown| !same_value(&definition.serve(&new.spec), shown)),
            ..LastWrite::of_spec(&definition, &new.spec)
        };
        check_size(&record, &object)?;

        let mut plan = Self {
            preview: Preview::of_no_change(object),
            live,
            old,
            new,
            definition,
            is_edit,
            record,
            spec_change: SpecChange::Certain,
            has_seen_release: release.is_some(),
        };
        let spec_differs = match &original {
            Some(original) => plan.compare_specs(original, &earlier, intent.force_rewrite),
            None => true,
        };
        let differs = spec_differs || old_entries != metadata::entries_of(&plan.new.metadata);
        if differs || intent.force_rewrite {
            plan.describe(catalog, &old_entries);
            plan.note_obstacles(configured, original, release);
        }
        Ok(plan)
    }

    /// Why the write must not be sent, on a handle that allows these.
    pub(crate) fn refusal(&self, allowed: &[Allow]) -> Option<Refusal> {
        if self.new.is_read() && !allowed.contains(&Allow::WritingARead) {
            return Some(Refusal::WritingARead);
        }
        self.preview.refusal(allowed)
    }

    /// Works out the impact and the footprint's difference, leaving out what is not known yet.
    pub(crate) fn assess(&mut self, validator: &Validator) {
        if self.preview.action == Action::Unchanged {
            return;
        }
        let total = |app: &DynamicApp| Some(validator.footprint(app).ok()?.total().clone());
        let before = self.old.as_ref().map_or(Some(Resources::default()), total);
        let both = before.zip(total(&self.new));
        self.preview.footprint = both.map(|(before, after)| &after - &before);
        if let Some(old) = &self.old {
            self.preview.impact = validator.impact(old, &self.new);
        }
    }

    pub(super) fn draft(&self) -> Draft {
        Draft {
            has_seen_release: self.has_seen_release,
            ..Draft::new(self.new.clone(), self.record.clone(), self.spec_change)
        }
    }

    /// Whether the spec differs, in its values or in the pins and nulls that are known of it.
    fn compare_specs(&mut self, original: &Original, earlier: &LastWrite, is_forced: bool) -> bool {
        let (Some(live), Some(old)) = (&self.live, &self.old) else {
            return true;
        };
        let (definition, record, new) = (&self.definition, &self.record, &self.new.spec);
        let stored = original.stored.as_ref();
        let is_stored = stored.map(|stored| is_stored_as(definition, new, stored, earlier));
        let is_as_recorded = match is_stored {
            Some(is_stored) => is_stored,
            None => (&earlier.pins, &earlier.nulls) == (&record.pins, &record.nulls),
        };
        let mut nulls_differ = false;
        // A recorded pin is judged by today's defaults: once its default moves, it is an override.
        if !is_as_recorded {
            let old_pins = definition.pins(&old.spec);
            self.preview.pinned = without(&record.pins, &old_pins);
            self.preview.unpinned = without(&old_pins, &record.pins);
            let old_nulls = definition.hidden_nulls(&old.spec);
            nulls_differ = old_nulls.len() != record.nulls.len()
                || !without(&old_nulls, &record.nulls).is_empty();
        }
        let pins_differ = !(self.preview.pinned.is_empty() && self.preview.unpinned.is_empty());
        let runs_alike =
            || same_value(&definition.effective(&old.spec), &definition.effective(new));
        self.spec_change = match is_stored {
            Some(true) => SpecChange::None,
            Some(false) => SpecChange::Certain,
            None if record.spec_changed || nulls_differ => SpecChange::Certain,
            None if pins_differ && earlier.describes(live) => SpecChange::Certain,
            None if is_forced || (pins_differ && !runs_alike()) => SpecChange::Possible,
            None => SpecChange::None,
        };
        record.spec_changed || pins_differ || nulls_differ
    }

    fn note_obstacles(
        &mut self,
        configured: &DynamicApp,
        original: Option<Original>,
        release: Option<&HelmRelease>,
    ) {
        let (Some(live), Some(mut original)) = (&self.live, original) else {
            return;
        };
        // What the caller has set, or has removed with its entry, is no longer in doubt.
        let (new, served) = (&self.new.spec, self.definition.serve(&self.new.spec));
        let is_left_open = |path: Path| path.get(new).is_none() && path.get(&served).is_some();
        original
            .hidden
            .retain(|path| path.within_spec().is_some_and(is_left_open));
        original
            .recorded_nulls
            .retain(|path| self.record.nulls.contains(path));

        let obstacles = &mut self.preview.obstacles;
        if self.is_edit {
            obstacles.extend(original.refusals());
        } else {
            obstacles.extend(Owner::other_than(configured, live).map(Refusal::OtherOwner));
        }
        if release.is_some_and(|release| release.is_suspended) {
            obstacles.push(Refusal::Suspended);
        }
        self.preview.hidden_values = original.hidden;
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

/// Later servers drop a null from a required field, so writing it again would change nothing.
fn is_stored_as(
    definition: &Definition,
    spec: &Value,
    stored: &Value,
    earlier: &LastWrite,
) -> bool {
    let is_required = |path: &Path| {
        let Some((Segment::Key(key), parent)) = path.segments().split_last() else {
            return false;
        };
        let parent = definition.schema().at(&parent.iter().cloned().collect());
        parent.is_some_and(|parent| parent.required().contains(key))
    };
    let mut spec = spec.clone();
    for null in earlier.nulls.iter().filter_map(Path::within_spec) {
        if null.get(&spec) == Some(&Value::Null) && null.get(stored).is_none() && is_required(&null)
        {
            null.remove(&mut spec);
        }
    }
    same_value(&spec, stored)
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
