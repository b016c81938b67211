//! What the overlay's section `changes` says of a change.

use std::collections::HashSet;

use cozystack_schema::{
    __private::facts::{
        changes::{Change, Transition},
        values::is_truthy,
    },
    Path, PathPattern, PresetSize, Quantity, Segment,
};
use serde_json::Value;

use super::{
    effect::{Consequences, Effect, Loss},
    order::{is_lower, is_shorter, keeps_less},
    sides::{Place, Sides, value_at},
    text::same_text,
    values::{Values, with_reads},
};

pub(super) fn follow(sides: Sides<'_>, found: &mut Consequences) {
    let facts = &sides.definition.facts().changes;
    let fits_name =
        |each: &&Transition| each.name_over.is_none_or(|limit| sides.name.len() > limit);
    for transition in facts.effects.iter().filter(fits_name) {
        for place in sides.places(&transition.field) {
            for path in matches(sides, transition, &place) {
                record(sides, transition, path, found);
            }
        }
    }
    for place in facts.volumes.iter().flat_map(|size| sides.places(size)) {
        if is_truthy(place.new) && is_lower(&place.path, place.new, place.old) {
            let advice = "a volume cannot shrink; keep its size, or create another application";
            found.refuse(sides.cause(&place, &[]), advice, None);
        }
    }
    for path in facts
        .restarts
        .iter()
        .flat_map(|field| changed_in_pod(sides, field))
    {
        found
            .restarts
            .push(Effect::new(path, "changing it restarts the pods"));
    }
}

/// The paths to report, if the place changes in this way.
fn matches(sides: Sides<'_>, transition: &Transition, place: &Place<'_>) -> Vec<Path> {
    let (old, new) = (&sides.old.resolved, &sides.new.resolved);
    if !transition.before.holds(old, &place.old_path) || !transition.after.holds(new, &place.path) {
        return Vec::new();
    }
    if let Some(condition) = &transition.flips {
        let test =
            |values, at| with_reads(values, at, sides.version, |scope| scope.holds(condition));
        let ((held, read_before), (holds, read_after)) =
            (test(old, &place.old_path), test(new, &place.path));
        let cause = || sides.cause(place, &[read_after, read_before].concat());
        return (held != holds).then(cause).into_iter().collect();
    }
    let (old, new) = (place.old, place.new);
    let is_match = match transition.change {
        Change::Changed => place.is_changed(),
        Change::Enabled => !is_truthy(old) && is_truthy(new),
        Change::Disabled => is_truthy(old) && !is_truthy(new),
        Change::Grown => is_lower(&place.path, old, new),
        Change::Shrunk => is_lower(&place.path, new, old),
        Change::Shortened => is_shorter(new, old),
        Change::KeepsLess => keeps_less(new, old),
        Change::Respelled => return respelled(sides, place),
    };
    is_match
        .then(|| sides.cause(place, &[]))
        .into_iter()
        .collect()
}

fn record(sides: Sides<'_>, transition: &Transition, path: Path, found: &mut Consequences) {
    // An error needs every patch of a line to refuse. One patch is enough for a danger.
    if !transition.versions.overlaps(sides.version) {
        return;
    }
    if let Some(reason) = &transition.refused
        && transition.versions.contains(sides.version)
    {
        found.refuse(path.clone(), reason, transition.rule.as_ref());
    }
    let cause = match transition.change {
        Change::Changed | Change::Respelled => "changing it",
        Change::Enabled => "turning it on",
        Change::Disabled => "turning it off",
        Change::Grown => "raising it",
        Change::Shrunk => "lowering it",
        Change::Shortened => "shortening it",
        Change::KeepsLess => "keeping less",
    };
    for (what, certain) in [(&transition.destroys, true), (&transition.risks, false)] {
        let loss = |what: &String| Loss::new(path.clone(), cause, what, certain);
        found.destroys.extend(what.as_ref().map(loss));
    }
    if let Some(what) = &transition.restarts {
        found
            .restarts
            .push(Effect::new(path, &format!("{cause} restarts {what}")));
    }
}

/// The new entries whose names give the same object name as that of an entry that went.
fn respelled(sides: Sides<'_>, place: &Place<'_>) -> Vec<Path> {
    let (old, new) = (named_entries(place.old), named_entries(place.new));
    let [before, after] =
        [&old, &new].map(|all| all.iter().map(|(name, _)| *name).collect::<HashSet<_>>());
    let gone: HashSet<_> = before
        .difference(&after)
        .map(|name| object_name(name))
        .collect();
    new.iter()
        .filter(|(name, _)| !before.contains(name) && gone.contains(&object_name(name)))
        .map(|(_, entry)| sides.outside_secrets(Path::spec().join(&place.path).join(entry)))
        .collect()
}

fn named_entries(collection: &Value) -> Vec<(&str, Path)> {
    let members = collection.as_object().into_iter().flatten();
    let items = collection.as_array().into_iter().flatten().enumerate();
    members
        .filter(|(_, entry)| !entry.is_null())
        .map(|(key, _)| (key.as_str(), Path::root().key(key)))
        .chain(
            items.filter_map(|(index, item)| {
                Some((item["name"].as_str()?, Path::root().index(index)))
            }),
        )
        .collect()
}

/// `my_jobs`, `myJobs` and `my-jobs` all give `my-jobs`.
fn object_name(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push('-');
        }
        words.push(if matches!(letter, '_' | ' ') {
            '-'
        } else {
            letter
        });
    }
    words.to_lowercase()
}

/// The fields whose change makes a pod come out differently.
fn changed_in_pod(sides: Sides<'_>, field: &PathPattern) -> Vec<Path> {
    let (old, new) = (sides.old, sides.new);
    let cause = |place: Place<'_>| match preset_beside(&place.path) {
        Some(preset) => (!same_text(&size(old, &place.old_path), &size(new, &place.path)))
            .then(|| sides.cause(&place, &[preset])),
        None => place.is_changed().then(|| sides.cause(&place, &[])),
    };
    sides.places(field).into_iter().filter_map(cause).collect()
}

fn preset_beside(resources: &Path) -> Option<Path> {
    match resources.segments().split_last()? {
        (Segment::Key(key), block) if key == "resources" => Some(
            block
                .iter()
                .cloned()
                .collect::<Path>()
                .key("resourcesPreset"),
        ),
        _ => None,
    }
}

/// A `resources` block over its preset, with one spelling for each amount.
fn size(values: &Values, resources: &Path) -> Value {
    fn respell(value: &mut Value) {
        if let Value::Object(members) = value {
            members.values_mut().for_each(respell);
        } else if let Some(amount) =
            Quantity::from_json(value).and_then(|amount| amount.to_decimal_string())
        {
            *value = amount.into();
        }
    }
    let name = preset_beside(resources).map(|preset| value_at(&values.resolved, &preset));
    let written = value_at(&values.resolved, resources).as_object();
    let mut size = written.cloned().unwrap_or_default();
    if let Some(preset) = name.and_then(Value::as_str).and_then(PresetSize::of) {
        for (key, amount) in [("cpu", preset.cpu), ("memory", preset.memory)] {
            if !size.get(key).is_some_and(is_truthy) {
                size.insert(key.to_owned(), amount.to_string().into());
            }
        }
    }
    let mut size = size.into();
    respell(&mut size);
    size
}
