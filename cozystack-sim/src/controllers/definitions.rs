//! The ApplicationDefinitions of the catalog.

use base64::prelude::{BASE64_STANDARD, Engine};
use cozystack_schema::Definition;
use serde_json::{Map, Value, json};

use crate::{
    charts,
    state::{State, object::Key, tables::DEFINITIONS},
};

const ICON: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>"##;

pub(super) fn publish_definitions(state: &mut State) {
    let manifests: Vec<_> = state.catalog.definitions().map(manifest).collect();
    let mut retired: Vec<_> = state
        .store
        .scan(DEFINITIONS, "", None)
        .map(Key::of)
        .collect();
    for manifest in manifests {
        retired.retain(|key| manifest["metadata"]["name"] != key.name);
        state.upsert(DEFINITIONS, manifest);
    }
    retired
        .iter()
        .for_each(|key| state.store.remove(DEFINITIONS, key));
}

/// A built-in kind that brings no `dashboard` gets the platform's title and category, a plain icon,
/// and its top-level fields as their order.
fn manifest(definition: &Definition) -> Value {
    let (mut manifest, kind) = (definition.to_manifest(), definition.kind());
    let facts = charts::of(kind);
    if facts.name.is_empty() || manifest["spec"].get("dashboard").is_some() {
        return manifest;
    }
    let title = facts.title.unwrap_or(kind);
    let envelope = json!([["apiVersion"], ["kind"], ["metadata"], ["metadata", "name"]]);
    let schema = definition.schema().to_json();
    let fields = schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(Map::keys);
    let order = (envelope.as_array().into_iter().flatten().cloned())
        .chain(fields.map(|field| json!(["spec", field])));
    manifest["spec"]["dashboard"] = json!({
        "singular": title, "plural": title, "description": format!("A simulated {title}"),
        "category": facts.category, "icon": BASE64_STANDARD.encode(ICON),
        "keysOrder": order.collect::<Value>(),
    });
    manifest
}
