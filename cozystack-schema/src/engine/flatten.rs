use serde_json::{Map, Value};

use super::cursor::Cursor;
use crate::{
    Definition,
    equality::{beside, is_empty},
    same_value,
};

impl Definition {
    /// The configuration as it now stands, given the spec that a read shows.
    ///
    /// It equals `configured` unless the platform holds something else. An unset field stays unset
    /// while the read shows its default, and always if it is kept. A null stays null while the read
    /// shows what the server makes of a null. A list that differs at all shows as it was read.
    pub fn flatten(&self, observed: &Value, configured: &Value) -> Value {
        let nothing = Map::new();
        let configured = configured.as_object().unwrap_or(&nothing);
        match observed {
            Value::Object(observed) => flatten_members(self.cursor(), observed, configured).into(),
            Value::Null => nothing.into(),
            other => other.clone(),
        }
    }
}

fn flatten_members(
    at: Cursor<'_>,
    observed: &Map<String, Value>,
    configured: &Map<String, Value>,
) -> Map<String, Value> {
    let mut members = Map::new();
    for (key, shown, written) in beside(observed, configured) {
        let value = match written {
            Some(written) => Some(flatten_set(at.member(key), shown, written)),
            None => flatten_unset(at, key, shown),
        };
        if let Some(value) = value {
            members.insert(key.clone(), value);
        }
    }
    // Expand does not send these, so a read that lacks them is no drift.
    for (key, _) in at.marks.keys.iter().filter(|(_, marks)| marks.omit_empty) {
        if let Some(written) = configured.get(key).filter(|written| is_empty(written)) {
            members.entry(key).or_insert_with(|| written.clone());
        }
    }
    members
}

fn flatten_set(at: Cursor<'_>, shown: &Value, written: &Value) -> Value {
    match (shown, written) {
        (Value::Object(shown), Value::Object(written)) => {
            flatten_members(at, shown, written).into()
        }
        (Value::Array(shown_items), Value::Array(items)) => {
            let unchanged = |(shown, item)| same_value(&flatten_set(at.item(), shown, item), item);
            let same =
                shown_items.len() == items.len() && shown_items.iter().zip(items).all(unchanged);
            if same { written.clone() } else { shown.clone() }
        }
        _ if at.reads_as(written, shown) => written.clone(),
        // Expand keeps nothing inside a null, so here a kept field is drift like any other.
        (Value::Object(shown), _) => flatten_members(at.unmarked(), shown, &Map::new()).into(),
        _ => shown.clone(),
    }
}

fn flatten_unset(parent: Cursor<'_>, key: &str, shown: &Value) -> Option<Value> {
    let default = parent.shown_when_unset(key);
    if default.is_some_and(|default| same_value(default, shown)) {
        return None;
    }
    let at = parent.member(key);
    if at.marks.kept || (at.marks.omit_empty && is_empty(shown)) {
        return None;
    }
    let Value::Object(shown) = shown else {
        return Some(shown.clone());
    };
    let drift = flatten_members(at, shown, &Map::new());
    let made_up = (default.is_some() && at.defaults_to_empty()) || at.marks.always_sent;
    (!drift.is_empty() || !made_up).then(|| drift.into())
}
