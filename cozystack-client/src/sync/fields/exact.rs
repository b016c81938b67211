//! Telling from `managedFields` that an apply would change nothing, which saves its dry run.
//!
//! That is so when the manager owns exactly the manifest's fields, and each has the manifest's
//! value. Whatever is less clear, such as a quantity that the server respells, is left to the server.

use serde_json::Value;

use super::set::{ITSELF, Item, entries, is_apply_by};

pub(crate) fn match_exactly(manifest: &Value, live: &Value, manager: &str) -> bool {
    let is_ours = |entry: &&Value| {
        is_apply_by(entry, manager) && entry["apiVersion"] == manifest["apiVersion"]
    };
    let Some(entry) = entries(live).iter().find(is_ours) else {
        return false;
    };
    // No manager owns the identity.
    let mut fields = manifest.clone();
    if let Some(members) = fields.as_object_mut() {
        members.retain(|key, _| key != "apiVersion" && key != "kind");
    }
    if let Some(metadata) = fields["metadata"].as_object_mut() {
        metadata.retain(|key, _| key != "name" && key != "namespace");
    }
    matches(&fields, live, &entry["fieldsV1"])
}

fn matches(wanted: &Value, live: &Value, node: &Value) -> bool {
    let Some(owned) = node.as_object() else {
        return false;
    };
    let children = owned.len() - usize::from(owned.contains_key(ITSELF));
    match (wanted, live) {
        _ if children == 0 => wanted == live,
        (Value::Object(wanted), Value::Object(live)) => {
            let member_matches = |(key, wanted): (&String, &Value)| {
                let both = live.get(key).zip(owned.get(&format!("f:{key}")));
                both.is_some_and(|(live, owned)| matches(wanted, live, owned))
            };
            wanted.len() == children && wanted.iter().all(member_matches)
        }
        // With no item of another manager between them, the items pair up by position.
        (Value::Array(wanted), Value::Array(live)) => {
            let items = Item::all_below(node);
            let item_matches = |(wanted, live): (&Value, &Value)| {
                let mut owners = items.iter().filter(|(identity, _)| identity.names(live));
                owners.any(|(_, owned)| matches(wanted, live, owned))
            };
            [wanted.len(), live.len()] == [children; 2] && wanted.iter().zip(live).all(item_matches)
        }
        _ => false,
    }
}
