//! Kinds and fields that were renamed, were removed, or are yet to come.

use cozystack_models::{__private::former_kind, catalog};
use cozystack_schema::{
    Catalog, Definition, Path, PlatformVersion, Release, VersionRange, same_value,
};
use serde_json::Value;

use crate::{Finding, engine::Subject, spelling::nearest};

pub(crate) fn unknown_kind(kind: &str, catalog: &Catalog) -> Finding {
    let serves = |release: &&Release| catalog::builtin(**release).get(kind).is_some();
    let renamed = former_kind(kind);
    let near = nearest(kind, catalog.definitions().map(Definition::kind));
    let advice = match (renamed, Release::ALL.iter().find(serves), near) {
        (Some(advice), ..) => advice.to_owned(),
        (_, Some(release), _) if *release > catalog.release() => {
            format!("it needs release {release}")
        }
        (_, Some(_), _) => "have the platform's operator turn it on".to_owned(),
        (.., Some(near)) => format!("did you mean {near}?"),
        _ => "check the spelling, or add its ApplicationDefinition to the catalog".to_owned(),
    };
    let message = format!(
        "the catalog ({}) has no such kind; {advice}",
        catalog.release()
    );
    Finding::error("release.unknown-kind", Path::root().key("kind"), message)
}

/// What to do instead of a field that the schema lacks, where that is known.
pub(super) fn replacement(subject: &Subject<'_>, path: &Path) -> Option<String> {
    let (definition, field) = (subject.definition, path.within_spec()?);
    let block: Path = field.segments().split_last()?.1.iter().cloned().collect();
    let retired = definition.facts().retired.iter();
    let mut matching = retired.filter(|each| each.path.covers(&field) && !each.path.covers(&block));
    let advice = matching.find_map(|each| each.advice.as_ref())?;
    Some(advice.replace("{release}", &definition.release_name(subject.name)))
}

/// The finding for an undeclared key, if another built-in release declares it.
pub(super) fn foreign_field(subject: &Subject<'_>, path: &Path) -> Option<Finding> {
    let (kind, field) = (subject.definition.kind(), path.within_spec()?);
    let declares = |patch: &PlatformVersion| {
        let catalog = catalog::builtin_for(*patch);
        catalog
            .get(kind)
            .is_some_and(|other| other.schema().at(&field).is_some())
    };
    let ours = subject.versions.patches().next()?;
    let homes: VersionRange = PlatformVersion::KNOWN
        .iter()
        .copied()
        .filter(declares)
        .collect();
    let later = homes.patches().find(|home| *home > ours);
    let home = later.or(homes.patches().next())?;
    let line = PlatformVersion::line(home.release());
    let home = if homes.contains(line) { line } else { home };
    let advice = replacement(subject, path).unwrap_or_else(|| match later {
        Some(_) => "remove it, or upgrade the platform".to_owned(),
        None => "remove it".to_owned(),
    });
    let message = format!(
        "this field is from release `{home}`, and this platform stores and ignores it; \
             {advice}"
    );
    let value = field.get(subject.spec)?;
    let is_unchanged = subject
        .old
        .and_then(|old| field.get(old))
        .is_some_and(|old| same_value(old, value));
    Some(if is_unchanged || says_nothing(value) {
        Finding::warning("release.leftover-field", path.clone(), message)
    } else {
        Finding::error("release.foreign-field", path.clone(), message)
    })
}

fn says_nothing(value: &Value) -> bool {
    match value {
        Value::Object(members) => members.is_empty(),
        Value::Array(items) => items.is_empty(),
        other => other.is_null() || other == "",
    }
}
