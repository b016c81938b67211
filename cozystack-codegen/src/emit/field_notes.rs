//! What follows a field's doc line: its default, its releases, and what changing it does.

use cozystack_schema::VersionRange;
use serde_json::Value;

use crate::{
    markdown::{code, escape},
    model::{Field, Use},
    overlay::{Entry, KindOverlay, When},
    target::Target,
};

/// `overlay` is `None` for a shared type, whose marks differ from place to place.
pub(super) fn notes(field: &Field, overlay: Option<&KindOverlay>, target: Target) -> String {
    if target == Target::Platform {
        return of_crd(field);
    }
    let mut notes = vec![default(field)];
    let served: VersionRange = field.uses.iter().map(|used| used.version).collect();
    if target == Target::Builtin {
        notes.push(format!("Served by {served}."));
    }
    let pattern = field.uses[0].pattern.to_string();
    let entry = overlay
        .and_then(|overlay| overlay.fields.get(&pattern))
        .map(|(_, entry)| entry);
    let immutable: VersionRange = match entry {
        Some(entry) if entry.immutable => served,
        _ => field
            .uses
            .iter()
            .filter(|used| used.immutable)
            .map(|used| used.version)
            .collect(),
    };
    if !immutable.is_empty() {
        notes.push(format!(
            "It cannot be changed after creation{}.",
            only_on(immutable, served)
        ));
    }
    if !immutable.is_empty() || pattern == "version" || entry.is_some_and(|entry| entry.kept) {
        notes.push("Left unset, it keeps the value that it has.".to_owned());
    }
    if let Some(overlay) = overlay {
        notes.extend(rolls(overlay, &pattern, served));
    }
    notes.extend(entry.and_then(loss));
    notes.join(" ")
}

/// A CRD has one release, and its server enforces what the schema says.
fn of_crd(field: &Field) -> String {
    let any = |holds: fn(&Use) -> bool| field.uses.iter().any(holds);
    let notes = [
        (!any(|used| !used.required)).then(|| "Required.".to_owned()),
        any(|used| used.default.is_some()).then(|| default(field)),
        any(|used| used.immutable).then(|| "It cannot be changed after creation.".to_owned()),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn default(field: &Field) -> String {
    let mut defaults: Vec<(Option<&Value>, VersionRange)> = Vec::new();
    for used in &field.uses {
        let here = VersionRange::only(used.version);
        match defaults
            .iter_mut()
            .find(|(value, _)| *value == used.default.as_ref())
        {
            Some((_, releases)) => *releases = releases.or(here),
            None => defaults.push((used.default.as_ref(), here)),
        }
    }
    let show =
        |value: Option<&Value>| value.map_or("none".to_owned(), |value| code(&value.to_string()));
    match &defaults[..] {
        [(None, _)] => "No default.".to_owned(),
        [(value, _)] => format!("Default: {}.", show(*value)),
        _ if field
            .uses
            .iter()
            .any(|used| used.pattern != field.uses[0].pattern) =>
        {
            "The default depends on where it stands.".to_owned()
        }
        _ => {
            let each = defaults
                .iter()
                .map(|(value, releases)| format!("{} on {releases}", show(*value)));
            format!("Default: {}.", each.collect::<Vec<_>>().join("; "))
        }
    }
}

fn rolls(overlay: &KindOverlay, pattern: &str, served: VersionRange) -> Option<String> {
    let covers = |above: &str| {
        pattern
            .strip_prefix(above)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    let marked = overlay.fields.iter().filter(|(above, _)| covers(above));
    let marked = marked.map(|(_, (_, entry))| entry.rolls.0);
    let releases = marked
        .fold(VersionRange::NONE, VersionRange::or)
        .and(served);
    (!releases.is_empty()).then(|| {
        format!(
            "A change replaces the workers{}.",
            only_on(releases, served)
        )
    })
}

fn loss(entry: &Entry) -> Option<String> {
    let (when, verb) = entry
        .destroys
        .map(|when| (when, "destroys"))
        .or(entry.risks.map(|when| (when, "may destroy")))?;
    let change = match when {
        When::Removed => "Removing or renaming an entry",
        When::Disabled => "Turning it off",
        When::Changed => "A change",
        When::Shrunk => "Lowering it",
        When::CrossesOne => "Going from one to more, or back,",
    };
    Some(format!(
        "{change} {verb} {}.",
        escape(entry.loses.as_deref()?)
    ))
}

fn only_on(releases: VersionRange, served: VersionRange) -> String {
    if releases == served {
        String::new()
    } else {
        format!(" on {releases}")
    }
}
