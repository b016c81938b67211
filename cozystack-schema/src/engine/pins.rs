//! What a stored spec says and a read of it hides: pinned defaults and nulls.

use serde_json::{Map, Value};

use crate::{Definition, Path, path::Trail, same_value, schema::defaults::served};

impl Definition {
    /// The paths at which a stored spec only repeats the default, and so stops following it.
    ///
    /// What [`expand`](Self::expand) writes out anyway is not among them.
    #[doc(hidden)]
    pub fn pins(&self, stored: &Value) -> Vec<Path> {
        let read = self.serve(stored);
        let unpinned = self.expand(&self.import(&read), Some(&read));
        let mut pins = Vec::new();
        collect_missing(stored, Some(&unpinned), Trail::Spec, &mut pins);
        pins
    }

    /// The paths at which a stored spec holds a null that a read shows as something else.
    #[doc(hidden)]
    pub fn hidden_nulls(&self, stored: &Value) -> Vec<Path> {
        let mut nulls = Vec::new();
        if stored.is_object() {
            collect_hidden_nulls(stored, &self.serve(stored), Trail::Spec, &mut nulls);
        }
        nulls
    }

    /// Like [`import`](Self::import), for a spec whose [`pins`](Self::pins) are known: they stay.
    #[doc(hidden)]
    pub fn import_with_pins(&self, observed: &Value, pins: &[Path]) -> Value {
        let mut spec = self.import(observed);
        // Decided first, since putting back one pin makes the objects above it.
        let dropped = pins
            .iter()
            .filter_map(Path::within_spec)
            .filter(|pin| pin.get(&spec).is_none());
        for pin in dropped.collect::<Vec<_>>() {
            match pin.get(observed) {
                // The members of an object are pins of their own.
                Some(Value::Object(_)) if pin.get(&spec).is_some() => false,
                Some(Value::Object(_)) => pin.set(&mut spec, Map::new().into()),
                Some(value) => pin.set(&mut spec, value.clone()),
                None => false,
            };
        }
        spec
    }

    /// Those of the `recorded` nulls that may still be stored: the read shows what a null gives.
    #[doc(hidden)]
    pub fn nulls_behind(&self, observed: &Value, recorded: &[Path]) -> Vec<Path> {
        let still_holds = |path: &&Path| {
            let Some(path) = path.within_spec() else {
                return false;
            };
            let as_null = served(self.schema().at(&path), &Value::Null);
            path.get(observed)
                .is_some_and(|shown| same_value(shown, &as_null))
        };
        recorded.iter().filter(still_holds).cloned().collect()
    }
}

fn collect_missing(stored: &Value, other: Option<&Value>, at: Trail<'_>, found: &mut Vec<Path>) {
    match (stored, other) {
        (Value::Null, _) => {}
        (Value::Object(members), _) if !members.is_empty() => {
            for (key, value) in members {
                collect_missing(
                    value,
                    other.and_then(|o| o.get(key)),
                    Trail::Key(&at, key),
                    found,
                );
            }
        }
        (Value::Array(items), Some(other)) => {
            for (index, item) in items.iter().enumerate() {
                collect_missing(item, other.get(index), Trail::Index(&at, index), found);
            }
        }
        (_, None) => found.push(at.path()),
        (_, Some(_)) => {}
    }
}

fn collect_hidden_nulls(stored: &Value, read: &Value, at: Trail<'_>, found: &mut Vec<Path>) {
    match stored {
        Value::Null if !read.is_null() => found.push(at.path()),
        Value::Object(members) => {
            for (key, value) in members {
                collect_hidden_nulls(value, &read[key], Trail::Key(&at, key), found);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect_hidden_nulls(item, &read[index], Trail::Index(&at, index), found);
            }
        }
        _ => {}
    }
}
