//! Fields of a spec that only one of the two schemas declares.

use cozystack_models::Application;
use cozystack_schema::{Catalog, Definition, Path, Schema};
use serde_json::Value;

use super::{draft::Draft, note::Topic};

/// Drops the retired fields, and notes those that were ignored until now.
pub(super) fn compare(draft: &mut Draft, old: &Definition, new: &Definition, to: &Catalog) {
    for field in only_in(old.schema(), new.schema(), &draft.app.spec) {
        let path = Path::spec().join(&field);
        if !draft.is_migrated(&path) {
            field.remove(&mut draft.app.spec);
            let message = match consequence(old, &field) {
                Some(text) => format!(
                    "no longer served; {}",
                    text.replace("{release}", &old.release_name(draft.app.name()))
                ),
                None => "no longer served".to_owned(),
            };
            draft.note(Topic::Dropped, path, message);
        }
    }
    let mut until_now = draft.app.spec.clone();
    for field in only_in(new.schema(), old.schema(), &draft.app.spec) {
        let path = Path::spec().join(&field);
        if !draft.is_migrated(&path) {
            field.remove(&mut until_now);
            draft.note(
                Topic::Caution,
                path,
                "the earlier release does not declare this field, and now it takes effect",
            );
        }
    }
    if until_now != draft.app.spec {
        draft.note_impact(until_now, to);
    }
}

fn consequence<'a>(definition: &'a Definition, field: &Path) -> Option<&'a str> {
    let retired = definition.facts().retired.iter();
    retired
        .filter(|retired| retired.path.covers(field))
        .find_map(|retired| retired.consequence.as_deref())
}

/// The outermost fields of a spec that one schema declares and the other has no place for.
fn only_in(one: &Schema, other: &Schema, spec: &Value) -> Vec<Path> {
    fn walk(one: &Schema, other: &Schema, value: &Value, at: &Path, found: &mut Vec<Path>) {
        if let (Value::Array(items), Some(one), Some(other)) = (value, one.items(), other.items()) {
            for (index, item) in items.iter().enumerate() {
                walk(one, other, item, &at.clone().index(index), found);
            }
        }
        for (key, member) in value.as_object().into_iter().flatten() {
            match (one.member(key), other.member(key)) {
                (Some(one), Some(other)) => walk(one, other, member, &at.clone().key(key), found),
                (Some(_), None) if !takes_any_key(other) => found.push(at.clone().key(key)),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    walk(one, other, spec, &Path::root(), &mut found);
    found
}

pub(super) fn takes_any_key(block: &Schema) -> bool {
    let is_on = |keyword| block.keyword(keyword) == Some(&Value::Bool(true));
    block.properties().len() == 0
        || is_on("x-kubernetes-preserve-unknown-fields")
        || is_on("additionalProperties")
}
