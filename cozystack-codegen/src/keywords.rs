//! Which schema keywords the generator understands, and which of them it embeds.

use cozystack_schema::{Definition, PathPattern, Schema};
use serde_json::{Map, Value, json};

use crate::Error;

/// Keywords that constrain a value, or tell a tool about it, and do not change its Rust type.
const EMBEDDED: &[&str] = &[
    "type",
    "enum",
    "const",
    "required",
    "nullable",
    "format",
    "pattern",
    "minLength",
    "maxLength",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
    "additionalProperties",
    "anyOf",
    "oneOf",
    "allOf",
    "not",
    "x-kubernetes-int-or-string",
    "x-kubernetes-preserve-unknown-fields",
    "x-kubernetes-embedded-resource",
    "x-kubernetes-list-type",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-map-type",
    "x-cozystack-name",
    "x-cozystack-options",
];

/// Prose, dashboard hints, and CEL, of which only the immutability rule is embedded.
const DROPPED: &[&str] = &[
    "$schema",
    "$id",
    "$comment",
    "title",
    "description",
    "example",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "externalDocs",
    "x-kubernetes-validations",
    "x-cozystack-no-enable-switch",
];

const ADVICE: &str = "change the definition, or use this kind untyped, as a DynamicApp";

/// Types nested much deeper pass the compiler's recursion limit, and maps do so soonest.
const MAX_DEPTH: usize = 16;

/// The schema without its prose. Stops at a keyword that is in neither list.
pub(crate) fn facts(definition: &Definition) -> Result<Value, Error> {
    facts_of(
        definition.kind(),
        definition.schema(),
        &PathPattern::default(),
        0,
    )
}

fn facts_of(kind: &str, node: &Schema, at: &PathPattern, depth: usize) -> Result<Value, Error> {
    if depth > MAX_DEPTH {
        let reason =
            format!("it lies more than {MAX_DEPTH} levels deep, a map counting as two; {ADVICE}");
        return Err(Error::field(kind, at, reason));
    }
    let below = |child, at, levels| facts_of(kind, child, &at, depth + levels);
    let mut json = Map::new();
    for (name, value) in node.keywords() {
        if EMBEDDED.contains(&name) {
            json.insert(name.to_owned(), value.clone());
        } else if !DROPPED.contains(&name) {
            return Err(Error::field(
                kind,
                at,
                format!(
                    "the generator does not know the schema keyword {name:?} in this form; {ADVICE}"
                ),
            ));
        }
    }
    if node.is_immutable() {
        json.insert(
            "x-kubernetes-validations".to_owned(),
            json!([{"rule": "self == oldSelf"}]),
        );
    }
    if let Some(default) = node.default_value() {
        json.insert("default".to_owned(), default.clone());
    }
    for (name, property) in node.properties() {
        let properties = json
            .entry("properties")
            .or_insert_with(|| Map::new().into());
        properties[name] = below(property, at.clone().key(name), 1)?;
    }
    if let Some(entries) = node.entries() {
        json.insert(
            "additionalProperties".to_owned(),
            below(entries, at.clone().any_key(), 2)?,
        );
    }
    if let Some(items) = node.items() {
        json.insert("items".to_owned(), below(items, at.clone().any_index(), 1)?);
    }
    Ok(json.into())
}
