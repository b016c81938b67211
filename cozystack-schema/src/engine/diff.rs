use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{cursor::Cursor, helm::Layers, mask};
use crate::{Definition, Path, equality::beside, path::Trail, printable, same_value};

/// One value that differs between two specs. Secrets in it are masked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Where it stands, beginning with `spec`.
    pub path: Path,
    /// The old value, or `None` if it is added.
    pub before: Option<Value>,
    /// The new value, or `None` if it is removed.
    pub after: Option<Value>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |value: &Option<Value>| match value {
            Some(value) => printable(&value.to_string()).into_owned(),
            None => "(none)".to_owned(),
        };
        write!(
            f,
            "{}: {} -> {}",
            self.path,
            show(&self.before),
            show(&self.after)
        )
    }
}

impl Definition {
    /// What changes in the [`effective`](Self::effective) values when one stored spec replaces
    /// another, sorted by path. A list counts as one value.
    pub fn diff(&self, old: &Value, new: &Value) -> Vec<Change> {
        let mut changes = Vec::new();
        let (old, new) = (Layers::root(self, old), Layers::root(self, new));
        compare(self.cursor(), Trail::Spec, old, new, &mut changes);
        changes.sort_by(|a, b| a.path.cmp(&b.path));
        changes
    }
}

fn compare(
    at: Cursor<'_>,
    trail: Trail<'_>,
    old: Layers<'_>,
    new: Layers<'_>,
    out: &mut Vec<Change>,
) {
    match (old.top(), new.top()) {
        (None, None) => {}
        // The keys inside a secret may be secret too, so it is compared whole.
        (Some(Value::Object(_)), Some(Value::Object(_))) if !at.marks.sensitive => {
            compare_members(at, trail, old, new, out);
        }
        _ => {
            let (mut before, mut after) = (old.merged(), new.merged());
            if !both_same(before.as_ref(), after.as_ref()) {
                let key = if let Trail::Key(_, key) = trail {
                    key
                } else {
                    ""
                };
                mask::mask_both(at, key, before.as_mut(), after.as_mut());
                out.push(Change {
                    path: trail.path(),
                    before,
                    after,
                });
            }
        }
    }
}

fn compare_members(
    at: Cursor<'_>,
    trail: Trail<'_>,
    old: Layers<'_>,
    new: Layers<'_>,
    out: &mut Vec<Change>,
) {
    // Both sides lie over the same defaults, so only keys that one of them gives can differ.
    let nothing = Map::new();
    let [old_given, new_given] = [old, new].map(|side| {
        let given = side.parts().0.and_then(Value::as_object);
        given.unwrap_or(&nothing)
    });
    let mut compare_member = |key: &str, before, after| {
        let (old, new) = (old.member_given(key, before), new.member_given(key, after));
        compare(at.member(key), Trail::Key(&trail, key), old, new, out);
    };
    let mut in_both = 0;
    for (key, before, after) in beside(old_given, new_given) {
        in_both += usize::from(after.is_some());
        if !both_same(Some(before), after) {
            compare_member(key, Some(before), after);
        }
    }
    if in_both < new_given.len() {
        for (key, after, _) in beside(new_given, old_given).filter(|(.., old)| old.is_none()) {
            compare_member(key, None, Some(after));
        }
    }
}

fn both_same(left: Option<&Value>, right: Option<&Value>) -> bool {
    match (left, right) {
        (Some(left), Some(right)) => same_value(left, right),
        _ => left.is_none() && right.is_none(),
    }
}
