//! Pairs each field of the old values with the same field of the new ones.

use std::collections::BTreeSet;

use cozystack_schema::{
    __private::facts::footprint::fields, Definition, Path, PathPattern, PlatformVersion, Segment,
};
use serde_json::Value;

use super::{text::same_text, values::Values};

/// The values before and after a change.
#[derive(Clone, Copy)]
pub(super) struct Sides<'a> {
    pub(super) definition: &'a Definition,
    pub(super) version: PlatformVersion,
    pub(super) name: &'a str,
    pub(super) old: &'a Values,
    pub(super) new: &'a Values,
}

/// One field on both sides. Where it is absent, it is null.
pub(super) struct Place<'a> {
    /// From the spec, on the new side.
    pub(super) path: Path,
    /// The same on the old side, where a list item may have had another position.
    pub(super) old_path: Path,
    pub(super) old: &'a Value,
    pub(super) new: &'a Value,
}

impl Place<'_> {
    pub(super) fn is_changed(&self) -> bool {
        !same_text(self.old, self.new)
    }
}

/// The value at a path, or null.
pub(super) fn value_at<'a>(values: &'a Value, path: &Path) -> &'a Value {
    path.get(values).unwrap_or(&Value::Null)
}

impl<'a> Sides<'a> {
    /// The fields that a pattern names and that the chart reads on both sides. Those of an entry
    /// that only one side has are left out.
    pub(super) fn places(self, pattern: &PathPattern) -> Vec<Place<'a>> {
        let (old, new) = (&self.old.resolved, &self.new.resolved);
        let place = |path: Path| {
            let old_path = self.counterpart(&path, new, old)?;
            let (old, new) = (value_at(old, &old_path), value_at(new, &path));
            Some(Place {
                path,
                old_path,
                old,
                new,
            })
        };
        let mut paths = BTreeSet::from_iter(fields(pattern, new));
        let before = fields(pattern, old).into_iter();
        paths.extend(before.filter_map(|old_path| self.counterpart(&old_path, old, new)));
        let places = paths.into_iter().filter_map(place);
        places.filter(|place| self.is_read(place)).collect()
    }

    fn is_read(self, place: &Place<'_>) -> bool {
        let facts = &self.definition.facts().changes;
        let covers = |paths: &PathPattern| paths.covers(&place.path);
        let mut conditions = (facts.read_when.iter())
            .filter(|(fields, when)| covers(fields) && !when.paths().any(covers));
        !facts.ignored.iter().any(covers)
            && conditions.all(|(_, when)| {
                when.holds(&self.old.resolved, &place.old_path)
                    && when.holds(&self.new.resolved, &place.path)
            })
    }

    /// The path to report for a place: its own if the user changed it, and else that of a changed
    /// field that it inherits from or that is among `others`.
    pub(super) fn cause(self, place: &Place<'_>, others: &[Path]) -> Path {
        let differs = |old_path, path| {
            !same_text(
                value_at(&self.old.own, old_path),
                value_at(&self.new.own, path),
            )
        };
        let sources = |path| {
            [self.new, self.old]
                .into_iter()
                .filter_map(move |side| side.sources.get(path))
                .flatten()
        };
        let mut candidates = sources(&place.path)
            .chain(others)
            .chain(others.iter().flat_map(sources));
        let cause = match differs(&place.old_path, &place.path) {
            true => None,
            false => candidates.find(|&path| differs(path, path)),
        };
        Path::spec().join(cause.unwrap_or(&place.path))
    }

    /// The path, or else the secret that it lies in, since the keys inside a secret are secret too.
    pub(super) fn outside_secrets(self, path: Path) -> Path {
        let mut secrets = self.definition.secrets(&self.old.own).into_iter();
        let enclosing = secrets.find(|(secret, _)| path.starts_with(secret));
        enclosing.map_or(path, |(secret, _)| secret)
    }

    fn counterpart(self, path: &Path, mut from: &Value, mut to: &Value) -> Option<Path> {
        let mut schema = Some(self.definition.schema());
        let mut found = Path::root();
        for (position, segment) in path.segments().iter().enumerate() {
            match segment {
                Segment::Key(key) => {
                    // A scalar entry, such as one server parameter, changes when it comes or goes.
                    let is_scalar = position + 1 == path.segments().len()
                        && !from[key].is_object()
                        && !to[key].is_object();
                    let is_entry = schema.is_some_and(|node| {
                        node.entries().is_some() && node.property(key).is_none()
                    });
                    (from, to) = (&from[key], &to[key]);
                    if is_entry && !is_scalar && (from.is_null() || to.is_null()) {
                        return None;
                    }
                    schema = schema.and_then(|node| node.member(key));
                    found = found.key(key);
                }
                Segment::Index(index) => {
                    let other = matching_item(&from[index], *index, to)?;
                    (from, to) = (&from[index], &to[other]);
                    schema = schema.and_then(|node| node.items());
                    found = found.index(other);
                }
            }
        }
        Some(found)
    }
}

/// Where another list has an item: by its `name`, by its value if it is a scalar, else by position.
pub(super) fn matching_item(item: &Value, index: usize, list: &Value) -> Option<usize> {
    fn identity(item: &Value) -> &Value {
        if item.is_object() {
            &item["name"]
        } else {
            item
        }
    }
    let items = list.as_array()?;
    let is_same = |other: &Value| identity(other) == identity(item);
    if items.get(index).is_some_and(is_same) {
        Some(index)
    } else if identity(item).is_null() {
        None
    } else {
        items.iter().position(is_same)
    }
}
