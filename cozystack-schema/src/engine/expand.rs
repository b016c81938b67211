use serde_json::{Map, Value};

use super::cursor::Cursor;
use crate::{Definition, Schema, Shape, equality::is_empty};

impl Definition {
    /// The spec to send for a configuration. `live` is the spec as last read, or `None` on a create.
    ///
    /// It adds only kept fields, stable defaults, blocks that are always sent, and the required
    /// members of list items and map entries. It removes only empty values that are marked for it.
    pub fn expand(&self, configured: &Value, live: Option<&Value>) -> Value {
        let mut spec = if configured.is_null() {
            Map::new().into()
        } else {
            configured.clone()
        };
        expand(self.cursor(), &mut spec, live);
        spec
    }
}

fn expand(at: Cursor<'_>, value: &mut Value, live: Option<&Value>) {
    match value {
        Value::Object(members) => expand_members(at, members, live),
        // Items have no identity, so none has a live counterpart.
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| expand(at.item(), item, None)),
        _ => {}
    }
}

fn expand_members(at: Cursor<'_>, members: &mut Map<String, Value>, live: Option<&Value>) {
    if at.in_entry {
        spell_out_required(at, members);
    }
    for (key, value) in members.iter_mut() {
        if value.is_object() || value.is_array() {
            let member = at.member(key);
            // Only kept fields read the live spec, and a look-up in a large map is slow.
            let live = live.filter(|_| member.marks.holds_kept);
            expand(member, value, live.and_then(|live| live.get(key)));
        }
    }
    for (key, marks) in &at.marks.keys {
        match members.get(key) {
            Some(value) if marks.omit_empty && !value.is_null() && is_empty(value) => {
                members.remove(key);
            }
            Some(_) => {}
            None => {
                if let Some(value) =
                    written_when_unset(at, key, live.and_then(|live| live.get(key)))
                {
                    members.insert(key.clone(), value);
                }
            }
        }
    }
}

fn spell_out_required(at: Cursor<'_>, members: &mut Map<String, Value>) {
    for key in at.schema.map_or(&[][..], Schema::required) {
        let member = at.member(key);
        if let Some(default) = member.default_value()
            && !member.marks.kept
            && !members.contains_key(key)
        {
            members.insert(key.clone(), default.clone());
        }
    }
}

fn written_when_unset(parent: Cursor<'_>, key: &str, live: Option<&Value>) -> Option<Value> {
    let at = parent.member(key);
    let schema = at.schema?;
    if at.marks.kept {
        let value = live
            .filter(|live| !live.is_null())
            .or(schema.served_default())?;
        return (at.is_worth_keeping(value) || parent.must_spell_out(key)).then(|| value.clone());
    }
    if at.marks.stable {
        return schema.served_default().cloned();
    }
    // Making up an object that has no default, or a non-empty one, would change what it means.
    if schema.shape() != Shape::Object || !(at.defaults_to_empty() || at.marks.always_sent) {
        return None;
    }
    let mut members = Map::new();
    expand_members(at, &mut members, live);
    (at.marks.always_sent || !members.is_empty()).then(|| members.into())
}
