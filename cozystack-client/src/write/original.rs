//! The configuration behind a read, which shows defaults in place of nulls and of unset fields.

use cozystack_models::{__private::LAST_APPLIED_ANNOTATION, DynamicApp, Observed};
use cozystack_schema::{Catalog, Definition, Path, same_value};
use serde_json::{Map, Value};

use super::metadata::entries_of;
use crate::{
    Error, Refusal, last_write::LastWrite, pins::split_pins, platform::served, release::HelmRelease,
};

pub(crate) struct Original {
    /// It runs what the stored spec runs, and has no pins but those that this library wrote.
    pub(crate) app: DynamicApp,
    /// The stored spec itself, where it can be had.
    pub(crate) stored: Option<Value>,
    /// Values that another tool may have stored, that `app` lacks, and that Helm does not fill in.
    pub(crate) hidden: Vec<Path>,
    /// Nulls in `app` that are known only from an annotation which may be out of date.
    pub(crate) recorded_nulls: Vec<Path>,
}

/// The configuration behind a read, for a caller who has no HelmRelease.
pub(crate) fn as_written(
    catalog: &Catalog,
    live: &Observed<DynamicApp>,
) -> Result<DynamicApp, Error> {
    Ok(Original::of(served(catalog, live.kind())?, live, None)?.app)
}

impl Original {
    pub(crate) fn of(
        definition: &Definition,
        live: &Observed<DynamicApp>,
        release: Option<&HelmRelease>,
    ) -> Result<Self, Error> {
        let (record, shown) = (LastWrite::of(live), live.spec_json()?);
        let is_ours = record.describes(live);
        let applied = || LastApplied::of(definition, live).filter(|_| !is_ours);
        let (stored, outdated) = match (release, applied()) {
            (Some(release), _) => (Some(release.values.clone()), None),
            (None, Some(applied)) if applied.is_whole => (Some(applied.spec), None),
            (None, applied) => (None, applied),
        };
        let mut original = Self {
            app: live.import_exact()?,
            stored,
            hidden: Vec::new(),
            recorded_nulls: Vec::new(),
        };
        if let Some(stored) = &original.stored {
            original.app.spec = without_foreign_pins(definition, shown, stored, &record);
            return Ok(original);
        }
        let nulls = definition.nulls_behind(shown, &record.nulls);
        original.app.spec = configuration(definition, shown, &record.pins, &nulls);
        original.recorded_nulls = definition.hidden_nulls(&original.app.spec);
        if !is_ours {
            original.hidden = hidden_values(definition, shown, &original.app.spec);
            let nulls = outdated.map(|applied| definition.hidden_nulls(&applied.spec));
            original.hidden.extend(nulls.into_iter().flatten());
        }
        Ok(original)
    }

    /// Why the configuration must not be handed out as if it were what is stored.
    pub(crate) fn refusals(&self) -> impl Iterator<Item = Refusal> + use<> {
        let of = |paths: &Vec<Path>| Some(paths.clone()).filter(|paths| !paths.is_empty());
        let hidden = of(&self.hidden).map(Refusal::HiddenValues);
        hidden
            .into_iter()
            .chain(of(&self.recorded_nulls).map(Refusal::RecordedNulls))
    }
}

/// kubectl's copy of what it was given, if a read of that would show today's spec.
struct LastApplied {
    spec: Value,
    /// False if something has written since: a patch of one label replaces every null.
    is_whole: bool,
}

impl LastApplied {
    fn of(definition: &Definition, live: &Observed<DynamicApp>) -> Option<Self> {
        let mut applied: Value =
            serde_json::from_str(live.annotation(LAST_APPLIED_ANNOTATION)?).ok()?;
        let spec = match applied.get_mut("spec").map(Value::take) {
            None | Some(Value::Null) => Map::new().into(),
            Some(spec) => spec,
        };
        let metadata = applied.get_mut("metadata").map(Value::take);
        // kubectl always writes `annotations`. A copy without them says nothing of the metadata.
        let metadata = metadata.filter(|it| it.get("annotations").is_some());
        let is_whole = metadata.is_none_or(|metadata| {
            let mut now = entries_of(live.metadata());
            now[1].remove(LAST_APPLIED_ANNOTATION);
            serde_json::from_value(metadata).is_ok_and(|then| entries_of(&then) == now)
        });
        let matches = same_value(&definition.serve(&spec), live.spec_json().ok()?);
        matches.then_some(Self { spec, is_whole })
    }
}

/// The import of a read, with these pins and nulls.
pub(crate) fn configuration(
    definition: &Definition,
    shown: &Value,
    pins: &[Path],
    nulls: &[Path],
) -> Value {
    let mut spec = definition.import_with_pins(shown, pins);
    for null in nulls.iter().filter_map(Path::within_spec) {
        null.set(&mut spec, Value::Null);
    }
    spec
}

fn without_foreign_pins(
    definition: &Definition,
    shown: &Value,
    stored: &Value,
    record: &LastWrite,
) -> Value {
    let (mut pins, in_entries) = split_pins(definition, stored);
    let own: std::collections::HashSet<_> = record.pins.iter().collect();
    pins.retain(|pin| own.contains(pin));
    pins.extend(in_entries);
    let spec = configuration(definition, shown, &pins, &definition.hidden_nulls(stored));
    let runs = |spec| definition.effective(&definition.expand(spec, Some(shown)));
    match same_value(&runs(&spec), &runs(stored)) {
        true => spec,
        false => stored.clone(),
    }
}

/// Where writing a configuration back would not run what the read shows.
fn hidden_values(definition: &Definition, shown: &Value, configured: &Value) -> Vec<Path> {
    let written = definition.expand(configured, Some(shown));
    let mut hidden = Vec::new();
    // The server fills defaults into list items and map entries, and Helm does not.
    collect_missing(
        shown,
        &definition.effective(&written),
        Path::spec(),
        &mut hidden,
    );
    // An entry that is null shows as empty, without the defaults that an empty one would have.
    collect_missing(
        &definition.serve(&written),
        shown,
        Path::spec(),
        &mut hidden,
    );
    hidden
}

/// Templates take a value that is false or empty for one that is missing.
fn collect_missing(value: &Value, other: &Value, at: Path, found: &mut Vec<Path>) {
    match value {
        Value::Object(members) => {
            for (key, member) in members {
                collect_missing(member, &other[key], at.clone().key(key), found);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect_missing(item, &other[index], at.clone().index(index), found);
            }
        }
        Value::Null | Value::Bool(false) => {}
        _ if other.is_null() && value != "" => found.push(at),
        _ => {}
    }
}
