use serde_json::{Map, Value};

use super::cursor::Cursor;
use crate::{Definition, equality::is_empty, same_value};

impl Definition {
    /// A configuration for a spec that was read, when there is none to compare it with.
    ///
    /// It holds the kept fields, the stable defaults, the required members of list items and map
    /// entries, and every value that differs from its default. A read cannot tell an unset field
    /// from a pinned default or a null, so those come out unset.
    pub fn import(&self, observed: &Value) -> Value {
        match observed {
            Value::Null => Map::new().into(),
            _ => import(self.cursor(), observed),
        }
    }
}

fn import(at: Cursor<'_>, shown: &Value) -> Value {
    match shown {
        Value::Object(members) => {
            let keep =
                |(key, value): (&String, _)| Some((key.clone(), import_member(at, key, value)?));
            Value::Object(members.iter().filter_map(keep).collect())
        }
        Value::Array(items) => items.iter().map(|item| import(at.item(), item)).collect(),
        scalar => scalar.clone(),
    }
}

fn import_member(parent: Cursor<'_>, key: &str, shown: &Value) -> Option<Value> {
    let at = parent.member(key);
    if at.marks.stable || (at.marks.kept && at.is_worth_keeping(shown)) {
        return Some(shown.clone());
    }
    if at.marks.omit_empty && !shown.is_null() && is_empty(shown) {
        return None;
    }
    let value = import(at, shown);
    let says_nothing = match parent.shown_when_unset(key) {
        None => false,
        Some(_) if value.is_object() && at.defaults_to_empty() => is_empty(&value),
        Some(default) => same_value(default, shown) || at.reads_as_after_import(&value, default),
    };
    (!says_nothing || parent.must_spell_out(key)).then_some(value)
}

impl Cursor<'_> {
    /// Keeps import idempotent on a list or object that only lacks the defaults inside it.
    fn reads_as_after_import(self, imported: &Value, default: &Value) -> bool {
        (imported.is_array() || imported.is_object()) && self.reads_as(imported, default)
    }
}
