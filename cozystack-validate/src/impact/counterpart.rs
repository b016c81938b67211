//! Pairs each field of the old values with the same field of the new ones.

use std::collections::BTreeMap;

use cozystack_schema::{Definition, Path, PathPattern, Segment};
use serde_json::Value;

/// The values before and after a change.
#[derive(Clone, Copy)]
pub(super) struct Sides<'a> {
    pub(super) definition: &'a Definition,
    pub(super) old: &'a Value,
    pub(super) new: &'a Value,
}

/// One field on both sides. Where it is absent, it is null.
pub(super) struct Place<'a> {
    /// From the spec, on the new side.
    pub(super) path: Path,
    pub(super) old: &'a Value,
    pub(super) new: &'a Value,
}

impl Place<'_> {
    pub(super) fn full_path(&self) -> Path {
        Path::spec().join(&self.path)
    }
}

impl<'a> Sides<'a> {
    /// The fields that a pattern names, except those of entries that only one side has.
    pub(super) fn places(self, pattern: &PathPattern) -> Vec<Place<'a>> {
        let mut places = BTreeMap::new();
        for (old_path, old) in pattern.select(self.old) {
            if let Some((path, new)) = self.counterpart(&old_path, self.old, self.new) {
                places.insert(path, (old, new));
            }
        }
        for (path, new) in pattern.select(self.new) {
            if let Some((_, old)) = self.counterpart(&path, self.new, self.old) {
                places.entry(path).or_insert((old, new));
            }
        }
        let place = |(path, (old, new))| Place { path, old, new };
        places.into_iter().map(place).collect()
    }

    fn counterpart(
        self,
        path: &Path,
        mut from: &Value,
        mut to: &'a Value,
    ) -> Option<(Path, &'a Value)> {
        let mut schema = Some(self.definition.schema());
        let mut found = Path::root();
        for segment in path.segments() {
            match segment {
                Segment::Key(key) => {
                    let is_entry = schema.is_some_and(|node| {
                        node.entries().is_some() && node.property(key).is_none()
                    });
                    (from, to) = (&from[key], &to[key]);
                    if is_entry && (from.is_null() || to.is_null()) {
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
        Some((found, to))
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
